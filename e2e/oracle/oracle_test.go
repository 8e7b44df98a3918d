package main

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/reconcilelint/reconcilelint/e2e/oracle/trace"
)

// TestLinter is the oracle itself, as the command runs it by default.
func TestLinter(t *testing.T) {
	if testing.Short() {
		t.Skip("builds the linter")
	}
	o := &oracle{seed: 1, programs: 300, show: 3}
	if err := o.run(); err != nil {
		t.Fatal(err)
	}
	o.summarize()
	if o.failed > 0 {
		t.Errorf("the linter is wrong about %d programs; to see one: go run ./oracle -program N", o.failed)
	}
}

// record runs a program from testdata: the declarations of the library,
// a separator, and those of the controller.
func record(t *testing.T, name string) (*program, trace.Record) {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	libraryDecls, controllerDecls, _ := strings.Cut(string(data), "-- controller --\n")
	p, err := newProgram(1, libraryDecls, controllerDecls)
	if err != nil {
		t.Fatal(err)
	}
	records, err := execute(t.TempDir(), []*program{p})
	if err != nil {
		t.Fatal(err)
	}
	return p, records[p.number]
}

// TestFaults checks the recorder on programs whose truth is plain. Each fault
// has a comment, "want RULE" or "silent: WORD" with a word of the reason.
func TestFaults(t *testing.T) {
	comment := regexp.MustCompile(`// (want|silent:) (\w+)`)
	for _, name := range []string{"dropped.txt", "paired.txt"} {
		t.Run(name, func(t *testing.T) {
			p, rec := record(t, name)
			unmarked := faults(rec)
			for _, pkg := range packages {
				for i, line := range strings.Split(p.source[pkg], "\n") {
					m := comment.FindStringSubmatch(line)
					if m == nil {
						continue
					}
					j := slices.IndexFunc(unmarked, func(f fault) bool {
						return f.pkg == pkg && f.first == i+1 &&
							(m[1] == "want" && f.rule == m[2] && f.silent == "" || m[1] != "want" && strings.Contains(f.silent, m[2]))
					})
					if j < 0 {
						t.Errorf("%s:%d: no such fault: %s", p.file(pkg), i+1, strings.TrimSpace(line))
						continue
					}
					unmarked = slices.Delete(unmarked, j, j+1)
				}
			}
			for _, f := range unmarked {
				t.Errorf("unexpected fault: %s", f.describe(p))
			}
		})
	}
}

func TestEveryTapeRunsOnce(t *testing.T) {
	if _, rec := record(t, "runs.txt"); rec.Runs != 19 || rec.TooBig {
		t.Errorf("got %d runs (too many: %t), want 19", rec.Runs, rec.TooBig)
	}
}

// TestGenerator checks that programs compile, that most are small enough,
// and that they give each rule something to report and something to leave.
func TestGenerator(t *testing.T) {
	programs, err := generateRange(1, 1, 100)
	if err != nil {
		t.Fatal(err)
	}
	if again, err := generate(1, 100); err != nil || again.listing() != programs[99].listing() {
		t.Errorf("a program alone differs from the one in its batch (error: %v)", err)
	}

	dir := t.TempDir()
	if err := writePlain(dir, programs); err != nil {
		t.Fatal(err)
	}
	if err := command(dir, nil, "go", "build", "-trimpath", "-gcflags=-N -l", "./...").Run(); err != nil {
		t.Fatalf("compiling the programs: %v", err)
	}
	records, err := execute(dir, programs)
	if err != nil {
		t.Fatal(err)
	}

	count := make(map[string]int)
	for _, rec := range records {
		if !rec.TooBig {
			count["small enough"]++
		}
		for _, f := range faults(rec) {
			if f.silent == "" {
				count[f.rule]++
			} else {
				count["silent"]++
			}
		}
	}
	for name, least := range map[string]int{"small enough": 75, "silent": 10, discardedResult: 10, lostRequeue: 10, requeueWithError: 10} {
		if count[name] < least {
			t.Errorf("%s: got %d, want at least %d", name, count[name], least)
		}
	}
}

func TestCompare(t *testing.T) {
	p := &program{number: 1}
	at := func(rule string, line int) finding { return finding{Rule: rule, File: p.file(controller), Line: line} }
	lost := fault{place: place{lostRequeue, controller, 5, 5}}
	anywhere := fault{place: place{requeueWithError, controller, 10, 20}}
	silent := fault{place: lost.place, silent: "reason"}

	tests := []struct {
		name     string
		faults   []fault
		findings []finding
		want     []string
	}{
		{"agreement", []fault{lost}, []finding{at(lostRequeue, 5)}, nil},
		{"silence", []fault{silent}, nil, nil},
		{"any line of a function", []fault{anywhere}, []finding{at(requeueWithError, 12), at(requeueWithError, 19)}, nil},
		{"no finding", []fault{lost}, nil, []string{"missed"}},
		{"no fault", nil, []finding{at(lostRequeue, 5)}, []string{"false"}},
		{"silent case", []fault{silent}, []finding{at(lostRequeue, 5)}, []string{"not silent"}},
		{"twice", []fault{lost}, []finding{at(lostRequeue, 5), at(lostRequeue, 5)}, []string{"repeated"}},
		{"wrong line", []fault{lost}, []finding{at(lostRequeue, 6)}, []string{"missed", "false"}},
		{"wrong rule", []fault{lost}, []finding{at(discardedResult, 5)}, []string{"missed", "false"}},
		{"wrong file", []fault{lost}, []finding{{Rule: lostRequeue, File: p.file(library), Line: 5}}, []string{"missed", "false"}},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			var got []string
			for _, problem := range compare(p, test.faults, test.findings) {
				verdict, _, _ := strings.Cut(problem, ":")
				got = append(got, verdict)
			}
			if !slices.Equal(got, test.want) {
				t.Errorf("got %q, want %q", got, test.want)
			}
		})
	}
}
