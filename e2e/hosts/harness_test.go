package hosts

import (
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// The fixture's modules, each after those that it imports.
var modules = []string{"lib", "operator"}

const optIn = "assumedabsent,blockedworker,droppederror,endlessretry,filteredevent,hotloop,missingwatch,retrycap,unwatchedwait"

// checkout returns the absolute name of a file of this repository, which must exist.
func checkout(t *testing.T, name string) string {
	t.Helper()
	abs, err := filepath.Abs(filepath.Join("..", "..", name))
	if err == nil {
		_, err = os.Stat(abs)
	}
	if err != nil {
		t.Fatalf(`%v; run "make e2e"`, err)
	}
	return abs
}

func reconcilelint(t *testing.T) string { return checkout(t, "bin/reconcilelint") }

// newFixture copies testdata into a new git repository, which has no module at
// its root. To go vet's cache its packages are new, and their dependencies are not.
func newFixture(t *testing.T) string {
	dir := filepath.Join(t.TempDir(), "my répo")
	if err := os.CopyFS(dir, os.DirFS("testdata")); err != nil {
		t.Fatal(err)
	}
	_, requirements, _ := strings.Cut(read(t, checkout(t, "examples/operator/go.mod")), "\n")
	for _, m := range modules {
		goMod := "module example.com/" + m + "\n" + requirements
		if m != "lib" {
			goMod += "\nrequire example.com/lib v0.0.0\n\nreplace example.com/lib => ../lib\n"
		}
		write(t, filepath.Join(dir, m, "go.mod"), goMod)
		write(t, filepath.Join(dir, m, "go.sum"), read(t, checkout(t, "examples/operator/go.sum")))
	}
	commit(t, dir)
	return dir
}

// snapshot returns a git repository with one commit: this one's work tree.
func snapshot(t *testing.T) string {
	dir, root := t.TempDir(), checkout(t, ".")
	names := run(t, root, 0, "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard")
	for name := range strings.SplitSeq(strings.TrimSuffix(names, "\x00"), "\x00") {
		if data, err := os.ReadFile(filepath.Join(root, name)); err == nil { // else deleted
			write(t, filepath.Join(dir, name), string(data))
		}
	}
	commit(t, dir)
	return dir
}

func commit(t *testing.T, dir string) {
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	run(t, dir, 0, "git", "init", "-q")
	run(t, dir, 0, "git", "add", "-A")
	run(t, dir, 0, "git", "-c", "user.name=test", "-c", "user.email=test@localhost", "commit", "-q", "-m", "test")
}

// run runs a command that must exit with code, and returns all that it printed.
func run(t *testing.T, dir string, code int, argv ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), argv[0], argv[1:]...)
	cmd.Dir = dir
	out, err := cmd.CombinedOutput()
	if cmd.ProcessState.ExitCode() != code {
		t.Fatalf("%s in %s: got %v, want exit %d\n%s", cmd, dir, err, code, out)
	}
	return string(out)
}

func read(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func write(t *testing.T, name, content string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(name, []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
}

// sources returns the Go files under dir by their relative names.
func sources(t *testing.T, dir string) map[string]string {
	names, err := fs.Glob(os.DirFS(dir), "*/*.go")
	if err != nil {
		t.Fatal(err)
	}
	files := make(map[string]string)
	for _, name := range names {
		files[name] = read(t, filepath.Join(dir, name))
	}
	return files
}

// A finding is what every host says of one.
type finding struct {
	file         string // from the root of the fixture
	line, column string
	message      string
	rule         string
}

var headline = regexp.MustCompile(`(?m)^(\S+\.go):(\d+):(\d+): (.*) \((\w+)\)$`)

// parse returns the findings in the text that a host printed in the folder module.
func parse(module, text string) []finding {
	var all []finding
	for _, m := range headline.FindAllStringSubmatch(text, -1) {
		all = append(all, finding{path.Join(module, m[1]), m[2], m[3], m[4], m[5]})
	}
	return all
}

// command returns what the command finds in dir: the standard for the other hosts.
func command(t *testing.T, dir string, flags ...string) []finding {
	t.Helper()
	return parse("", run(t, dir, 1, append([]string{reconcilelint(t), "-no-cache"}, flags...)...))
}

// stuckOrUnknown is like command with -min-impact stuck, which must hide something.
func stuckOrUnknown(t *testing.T, dir string, args ...string) []finding {
	t.Helper()
	some := command(t, dir, append(args, "-min-impact", "stuck")...)
	if all := command(t, dir, args...); len(some) >= len(all) {
		t.Errorf("-min-impact leaves %d of %d findings", len(some), len(all))
	}
	return some
}

// same checks that got and want have the same elements, as often, in any order.
func same[T comparable](t *testing.T, got, want []T) {
	t.Helper()
	extra := slices.Clone(got)
	for _, w := range want {
		if i := slices.Index(extra, w); i >= 0 {
			extra = slices.Delete(extra, i, i+1)
		} else {
			t.Errorf("missing: %v", w)
		}
	}
	for _, e := range extra {
		t.Errorf("unexpected: %v", e)
	}
}
