package report

import (
	"bytes"
	"flag"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"

	"github.com/reconcilelint/reconcilelint/internal/finding"
	"github.com/reconcilelint/reconcilelint/internal/report/source"
)

var update = flag.Bool("update", false, "rewrite the golden files")

// tree creates files under a new folder, and returns the folder.
func tree(t *testing.T, files map[string]string) string {
	dir := t.TempDir()
	for name, content := range files {
		name = filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(content), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// sample returns a report made in a subfolder of a repository, with awkward text wherever text can be.
func sample(t *testing.T) *Report {
	const awkward = "repo/op/é 100%,#/b.go"
	dir := tree(t, map[string]string{
		"repo/.git":     "",
		"repo/op/a.go":  "package a\r\n\tres, err := dep.Wait(ctx)\r\n\treturn Result{}, nil\r\n",
		awkward:         "\tlog(\"é😀\"); return Result{ // \x1b[2J\n\t}, err\n",
		"repo/lib/l.go": "package lib\n",

		"cache/example.com/dep@v1.2.3/go.mod": "module example.com/dep\n",
	})
	at := func(file string, line, column int) finding.Position {
		return finding.Position{File: filepath.Join(dir, file), Line: line, Column: column}
	}
	lost := finding.Finding{
		Rule: "lostrequeue", Message: "requeue from dep.Wait is lost",
		Pos: at("repo/op/a.go", 2, 14), End: at("repo/op/a.go", 2, 27),
		Package: "example.com/op", Function: "R.Reconcile", Callee: "dep.Wait", Impact: finding.Stuck,
		Path: []finding.Step{
			{Pos: at("cache/example.com/dep@v1.2.3/wait/wait.go", 7, 2), Message: "Wait asks for a requeue here"},
			{Pos: at("repo/lib/l.go", 1, 1), Message: "it passes through here"},
			{Pos: at("repo/op/a.go", 3, 2), Message: "this returns Result{}"},
		},
	}
	both := finding.Finding{
		Rule: "requeuewitherror", Message: "f[T](1) <b>\n::warning::100% \x1b[31m\u202e",
		Pos: at(awkward, 1, 17), End: at(awkward, 2, 8),
		Package: "example.com/op/b", Function: "f", Fix: new(finding.Fix),
	}
	renumbered := finding.Finding{Rule: "lostrequeue", Message: "after a //line directive", Impact: finding.Unknown, Pos: at("repo/op/gone.y", 40, 0)}
	paths := NewPaths(filepath.Join(dir, "repo/op"))
	return &Report{
		Findings: Sort([]finding.Finding{both, lost, renumbered, lost}, paths),
		Skipped: []finding.Skip{
			{Message: "R.huge in example.com/op is not checked: too large", Package: "example.com/op", Function: "R.huge", Pos: at("repo/op/a.go", 1, 1)},
			{Message: "example.com/op/c: c.go:1:1: expected 'package'", Fatal: true},
		},
		Sources: make(source.Files),
		Paths:   paths,
		Version: "v1.0.0",
		Rules:   []Rule{{"lostrequeue", "a requeue is lost", "# lostrequeue\n"}, {"requeuewitherror", "`Result{}` is ignored", "# requeuewitherror\n"}},
	}
}

func TestFormats(t *testing.T) {
	r := sample(t)
	for name, write := range map[string]func(io.Writer) error{
		"text":     func(w io.Writer) error { return r.Text(w, Style{}) },
		"terminal": func(w io.Writer) error { return r.Text(w, Style{Source: true}) },
		"color":    func(w io.Writer) error { return r.Text(w, Style{Source: true, Color: true}) },
		"json":     r.JSON,
		"sarif":    r.SARIF,
		"github":   r.GitHub,
	} {
		t.Run(name, func(t *testing.T) {
			var got bytes.Buffer
			if err := write(&got); err != nil {
				t.Fatal(err)
			}
			golden := filepath.Join("testdata", name+".golden")
			if *update {
				if err := os.WriteFile(golden, got.Bytes(), 0o666); err != nil {
					t.Fatal(err)
				}
			}
			want, err := os.ReadFile(golden)
			if err != nil {
				t.Fatal(err)
			}
			if diff := udiff.Unified(golden, "got", string(want), got.String()); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestEmptyListsAreNotNull(t *testing.T) {
	r := &Report{Paths: NewPaths(t.TempDir())}
	for _, write := range []func(io.Writer) error{r.JSON, r.SARIF} {
		var out strings.Builder
		if err := write(&out); err != nil || strings.Contains(out.String(), "null") {
			t.Errorf("error %v, output:\n%s", err, &out)
		}
	}
}

func TestPaths(t *testing.T) {
	dir := tree(t, map[string]string{"repo/.git": "", "repo/op/a.go": "", "repo/lib/l.go": "", "other/o.go": ""})
	if err := os.Symlink(filepath.Join(dir, "repo/op"), filepath.Join(dir, "link")); err != nil {
		t.Skip(err)
	}
	p := NewPaths(filepath.Join(dir, "link"))
	for file, want := range map[string][]string{
		// Short, qualified, fromRoot
		"link/a.go":                            {"a.go", "a.go", "op/a.go"},
		"repo/op/a.go":                         {"a.go", "a.go", "op/a.go"},
		"repo/lib/l.go":                        {"../lib/l.go", "../lib/l.go", "lib/l.go"},
		"other/o.go":                           {"o.go", "o.go", "../other/o.go"},
		"link/.cache/x.org/m/v2@v2.0.1/p/m.go": {"m.go", "m/v2@v2.0.1/p/m.go", "op/.cache/x.org/m/v2@v2.0.1/p/m.go"},
	} {
		abs := filepath.Join(dir, file)
		if got := []string{p.Short(abs), p.qualified(abs), p.fromRoot(abs)}; !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", file, got, want)
		}
	}
}
