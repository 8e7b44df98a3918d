package failures

import (
	"cmp"
	"encoding/json"
	"flag"
	"fmt"
	"go/format"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"
)

var (
	programs = flag.Int("programs", 500, "number of functions to check")
	seed     = flag.Uint64("seed", 1, "seed of the generator")
	binary   = flag.String("binary", "", "`path` of the linter (default: build it)")
)

const header = `package programs

import (
	"context"
	"errors"
	"fmt"
	"log"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/oracle/env"
)

var _ = []any{errors.New, fmt.Errorf, log.Print, apierrors.IsConflict, env.Flip, reconcile.Result{}}

// Setup makes a controller that can run every function, and whose watches are not in view.
func Setup() {
	controller.New(controller.Options{Reconciler: reconcile.Func(func() (reconcile.Result, error) {
		All()
		return reconcile.Result{}, nil
	})})
}
`

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// output runs a command that may exit with 1, and decodes what it prints into v.
func output(t *testing.T, dir string, v any, argv ...string) {
	cmd := exec.CommandContext(t.Context(), argv[0], argv[1:]...)
	cmd.Dir, cmd.Stderr, cmd.Env = dir, os.Stderr, append(os.Environ(), "GOWORK=off", "RECONCILELINT_CACHE=off")
	out, err := cmd.Output()
	if v != nil {
		err = json.Unmarshal(out, v)
	}
	if err != nil {
		t.Fatalf("%s: %v", cmd, err)
	}
}

// writeModule writes the functions to dir, and returns the lines of their file.
func writeModule(t *testing.T, dir string) []string {
	var src, all strings.Builder
	for i := range *programs {
		src.WriteString("\n" + generate(*seed, i))
		fmt.Fprintf(&all, "F%d,\n", i)
	}
	archive := must(txtar.ParseFile("testdata/module.txtar"))
	code := must(format.Source([]byte(header + src.String() + "\nfunc All() []any {\nreturn []any{\n" + all.String() + "}\n}\n")))
	archive.Files = append(archive.Files, txtar.File{Name: "programs/programs.go", Data: code})
	if err := os.CopyFS(dir, must(txtar.FS(archive))); err != nil {
		t.Fatal(err)
	}
	return strings.Split(string(code), "\n")
}

func TestLinter(t *testing.T) {
	dir := t.TempDir()
	lines := writeModule(t, dir)
	linter := cmp.Or(*binary, filepath.Join(t.TempDir(), "reconcilelint.exe"))
	if *binary == "" {
		output(t, "../../..", nil, "go", "build", "-o", linter, "./cmd/reconcilelint")
	}
	var lost []int
	output(t, dir, &lost, "go", "run", "-gcflags=-N -l", ".")
	var report struct {
		Findings []struct {
			Rule string
			Path []struct{ Line int } // it starts at the call
		}
	}
	output(t, dir, &report, linter, "-enable", "droppederror", "-format", "json", "./programs")

	wrong := make(map[int]string)
	reported, counts := make(map[int]bool), make(map[string]int)
	for _, f := range report.Findings {
		if !slices.Contains([]string{"swallowederror", "droppederror", "nilerror"}, f.Rule) {
			continue
		}
		switch line := f.Path[0].Line; {
		case strings.Contains(lines[line-1], "silent: "):
			wrong[line] = "not silent, by " + f.Rule
		case !slices.Contains(lost, line):
			wrong[line] = "false, by " + f.Rule
		case reported[line]:
			wrong[line] = "repeated, by " + f.Rule
		default:
			reported[line] = true
			counts[f.Rule]++
		}
	}
	for _, line := range lost {
		if strings.Contains(lines[line-1], "silent: ") {
			counts["silent"]++
		} else if !reported[line] {
			wrong[line] = "missed"
		}
	}
	t.Logf("seed %d: %d functions; %v; %d disagreements", *seed, *programs, counts, len(wrong))
	if len(counts) < 4 {
		t.Error("the functions do not give each rule something to report, and something to leave")
	}
	for i, line := range slices.Sorted(maps.Keys(wrong)) {
		if i < 5 {
			t.Errorf("%s:\n%s", wrong[line], listing(lines, line-1))
		}
	}
}

// listing returns the function around lines[at], which it marks.
func listing(lines []string, at int) string {
	first, last := at, at+slices.Index(lines[at:], "}")
	for !strings.HasPrefix(lines[first], "func ") {
		first--
	}
	return strings.Join(slices.Concat(lines[first:at], []string{lines[at] + "  // <==="}, lines[at+1:last+1]), "\n")
}
