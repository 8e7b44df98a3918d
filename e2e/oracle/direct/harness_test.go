package direct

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

// A finding is one of the linter's.
type finding struct {
	Rule string
	Line int
	Path []struct{ Line int }
}

// execute generates the functions, and runs and lints them. It returns the lines
// of their file, those of the calls that some run loses, and the findings.
func execute(t *testing.T, header string, generate func(seed uint64, number int) string) (lines []string, lost []int, findings []finding) {
	var src, all strings.Builder
	for i := range *programs {
		src.WriteString("\n" + generate(*seed, i))
		fmt.Fprintf(&all, "F%d,\n", i)
	}
	dir, archive := t.TempDir(), must(txtar.ParseFile("testdata/module.txtar"))
	code := must(format.Source([]byte(header + src.String() + "\nfunc All() []any {\nreturn []any{\n" + all.String() + "}\n}\n")))
	archive.Files = append(archive.Files, txtar.File{Name: "programs/programs.go", Data: code})
	if err := os.CopyFS(dir, must(txtar.FS(archive))); err != nil {
		t.Fatal(err)
	}
	linter := cmp.Or(*binary, filepath.Join(t.TempDir(), "reconcilelint.exe"))
	if *binary == "" {
		output(t, "../../..", nil, "go", "build", "-o", linter, "./cmd/reconcilelint")
	}
	var report struct{ Findings []finding }
	output(t, dir, &lost, "go", "run", "-gcflags=-N -l", ".")
	output(t, dir, &report, linter, "-enable", "droppederror", "-format", "json", "./programs")
	return strings.Split(string(code), "\n"), lost, report.Findings
}

// disagree fails with the first few of the lines that are wrong.
func disagree(t *testing.T, lines []string, wrong map[int]string) {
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
