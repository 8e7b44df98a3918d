package cli

import (
	"context"
	"errors"
	"flag"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/reconcilelint/reconcilelint/analyzer"
)

func TestSelection(t *testing.T) {
	r := newRepo(t)
	for line, findings := range map[string][]string{
		"":                          {withError, lost},
		"./op/...":                  {withError, lost},
		"op/op.go":                  {withError, lost},
		"./lib":                     nil,
		"./op -disable lostrequeue": {withError},
		"-disable=lostrequeue ./op -disable requeuewitherror ./lib": nil,
		"-exclude ^op/op":          nil, // as printed
		`-exclude ^op\.go$`:        nil, // as in its module
		"-exclude ^lib/":           {withError, lost},
		"./op/extra":               nil,
		"./op/extra -tags special": {"op/extra/tagged.go:7 discardedresult"},
		"./op/extra -tests":        {"op/extra/extra_test.go:5 discardedresult"},
	} {
		t.Run(line, func(t *testing.T) {
			(&repo{t, r.dir}).run(line).want(min(len(findings), exitFindings), findings...).says()
		})
	}
}

func TestNolint(t *testing.T) {
	r := newRepo(t)
	r.edit("op/op.go", "(req.Name)", "(req.Name) //nolint:reconcilelint")
	r.run("").want(exitFindings, withError)
}

func TestOneLineErrors(t *testing.T) {
	r := newRepo(t)
	r.write("damaged.json", "{")
	r.write("newer.json", `{"version": 99}`)
	r.write("op/empty/README", "")
	for line, text := range map[string]string{
		"-strcit":                        "unknown flag -strcit",
		"-enable":                        "needs an argument",
		"-enable lostrequeu":             "requeuewitherror",
		"-exclude (":                     "missing closing )",
		"-format xml":                    "text, json, sarif and github",
		"-diff -format json":             "cannot be combined",
		"-write-baseline b -baseline b":  "cannot be combined",
		"-write-baseline op/op.go":       "looks like code",
		"-write-baseline nowhere/b.json": "b.json",
		"-baseline missing.json":         "make one with -write-baseline",
		"-baseline damaged.json":         "damaged.json: baseline is damaged",
		"-baseline newer.json":           "upgrade reconcilelint",
		"rules lostrequeu":               "the rules are",
		"rules a b":                      "usage",
		"explain":                        "usage",
		"explain Wait -fix":              "-fix does not apply",
		"-C nowhere":                     "no such folder",
		"./nowhere":                      "nowhere",
		"./op/empty/...":                 "no packages",
	} {
		t.Run(line, func(t *testing.T) { (&repo{t, r.dir}).run(line).want(exitError).says(text) })
	}
	t.Run("no module", func(t *testing.T) {
		(&repo{t, t.TempDir()}).run("").want(exitError).says("no go.mod")
	})
	t.Run("no go", func(t *testing.T) {
		t.Setenv("PATH", t.TempDir())
		(&repo{t, r.dir}).run("").want(exitError).says("not on PATH")
	})
	t.Run("newer Go", func(t *testing.T) {
		r := newRepo(t)
		r.edit("op/go.mod", "go 1.26.0", "go 1.99.0")
		r.run("./op").want(exitError).says("go1.99")
	})
}

func TestBrokenPackage(t *testing.T) {
	for name, test := range map[string]struct{ src, cause string }{
		"syntax":     {"package bad\nfunc {", "op/bad/bad.go:2"},
		"type":       {"package bad\nvar _ = missing", "undefined: missing"},
		"dependency": {"package bad\nimport _ \"example.com/gone\"", "example.com/gone"},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRepo(t)
			r.write("op/bad/bad.go", test.src)
			r.run("").want(exitError, withError, lost).says(test.cause)
			r.run("-format sarif").want(exitError).prints(`"executionSuccessful": false`)
			r.run("-write-baseline b.json").want(exitError).says(test.cause, "is not written")
			if _, err := os.Stat(filepath.Join(r.dir, "b.json")); !errors.Is(err, fs.ErrNotExist) {
				t.Errorf("the baseline was written (%v)", err)
			}
		})
	}
}

func TestWarningLeavesExitCode(t *testing.T) {
	// All these outcomes are live at once, so the states multiply past any budget.
	r := newRepo(t)
	defers := strings.Repeat("defer func() { err = nil }()\n", 100)
	r.edit("lib/lib.go", "var Ready", "func huge() (err error) {\n"+defers+"return\n}\nvar Ready")
	for range 2 { // the second time from the cache
		r.run("./lib").want(exitClean).says("warning: huge")
	}
	r.run("./lib -format json").prints(`"function": "huge"`)
	if res := r.run("./lib -v"); !strings.HasSuffix(res.stderr, "; 1 function was skipped\n") {
		t.Errorf("the closing count leaves it out:\n%s", res.stderr)
	}
}

func TestOutputIsReproducible(t *testing.T) {
	first, second := newRepo(t), newRepo(t)
	for _, format := range []string{"text", "json", "sarif", "github"} {
		want := first.run("-no-cache -format "+format).says().prints("op/op.go", "lib/lib.go", "lostrequeue")
		// The first of these may fill the cache; the last is in another folder.
		for i, r := range []*repo{first, first, second} {
			if got := r.run("-format " + format); got != want {
				t.Errorf("%s, run %d: got %+v\nwant %+v", format, i, got, want)
			}
		}
	}
}

func TestNoCache(t *testing.T) {
	r := newRepo(t)
	for _, line := range []string{"-no-cache", ""} {
		r.run(line)
		if entries, _ := os.ReadDir(os.Getenv("RECONCILELINT_CACHE")); (len(entries) == 0) != (line == "-no-cache") {
			t.Errorf("after %q, the cache has %d entries", line, len(entries))
		}
	}
}

func TestBaseline(t *testing.T) {
	r := newRepo(t)
	r.run("-write-baseline b.json").want(exitClean).says("recorded 2 findings")
	r.run("-baseline b.json").want(exitClean).says()

	r.edit("op/op.go", "type Rec", "// Moved.\ntype Rec")
	r.run("-baseline b.json").want(exitClean)

	r.edit("op/op.go", "\tres, err :=", "\tif res, err := lib.Wait(\"\"); err != nil {\n\t\treturn res, err\n\t}\n\tres, err :=")
	r.run("-baseline b.json").want(exitFindings, "op/op.go:18 lostrequeue")

	r.edit("op/op.go", "Requeue: true", "")
	if res := r.run("-baseline b.json -v"); !strings.HasSuffix(res.stderr, "1 more in the baseline; -write-baseline would tighten 1 entry\n") {
		t.Errorf("stderr:\n%s", res.stderr)
	}
}

func TestFix(t *testing.T) {
	r := newRepo(t)
	before := r.read("op/op.go")
	for _, line := range []string{"-diff", "-fix -diff"} {
		r.run(line).want(exitFindings).says("1 finding has no automatic fix").
			prints("--- a/op/op.go\n", "\n+\t\treturn reconcile.Result{}, err\n")
		if r.read("op/op.go") != before {
			t.Fatalf("%s changed the file", line)
		}
	}
	r.run("-fix").want(exitFindings, lost).says("fixed 1 finding in 1 file")
	if got, want := r.read("op/op.go"), strings.Replace(before, "Requeue: true", "", 1); got != want {
		t.Errorf("fixed file:\n%s", got)
	}

	r.write("op/op.go", before)
	r.run("-fix -disable lostrequeue").want(exitClean)
}

func TestHelpAndRules(t *testing.T) {
	r := &repo{t, t.TempDir()}
	r.run("-version").want(exitClean).prints("reconcilelint v1.2.3")
	for _, line := range []string{"-h", "help", "explain --help"} {
		res := r.run(line).want(exitClean)
		new(options).flags().VisitAll(func(f *flag.Flag) { res.prints("\n  -" + f.Name + " ") })
	}
	for _, rule := range analyzer.Rules() {
		r.run("rules").want(exitClean).prints(rule.Name, rule.Summary)
		r.run("rules " + rule.Name).prints(rule.Doc)
	}
}

func TestCancelled(t *testing.T) {
	r := newRepo(t)
	before := r.read("op/op.go")
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if code := Main(ctx, "", []string{"-C", r.dir, "-fix"}, io.Discard, io.Discard); code != ExitInterrupted || r.read("op/op.go") != before {
		t.Errorf("exit %d, file:\n%s", code, r.read("op/op.go"))
	}
}

func TestIsVet(t *testing.T) {
	for line, want := range map[string]bool{
		"-flags": true, "-V=full": true, "-strict -json /tmp/b001/vet.cfg": true,
		"": false, "./...": false, "-baseline lint.cfg": false,
	} {
		if got := IsVet(strings.Fields(line)); got != want {
			t.Errorf("IsVet(%q) = %t", line, got)
		}
	}
}

func TestVetFlagsAmongOthers(t *testing.T) {
	given, err := vetFlags(strings.Fields("-tags a -enable retrycap -v -json -disable=lostrequeue -fix vet.cfg"))
	if err != nil || !slices.Equal(*given.Enable, []string{"retrycap"}) || !slices.Equal(*given.Disable, []string{"lostrequeue"}) {
		t.Errorf("got %+v, %v", given, err)
	}
}
