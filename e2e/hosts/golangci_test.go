package hosts

import (
	"path/filepath"
	"strings"
	"testing"
)

// golangciLint runs the custom binary in one module of the fixture in dir,
// with the example configuration after replacing old by new.
func golangciLint(t *testing.T, dir, module, old, new string, code int, flags ...string) string {
	t.Helper()
	config := read(t, checkout(t, ".golangci.example.yml"))
	if !strings.Contains(config, old) {
		t.Fatalf("the example configuration has no %q", old)
	}
	write(t, filepath.Join(dir, ".golangci.yml"), strings.Replace(config, old, new, 1))
	t.Setenv("GOLANGCI_LINT_CACHE", t.TempDir())
	return run(t, filepath.Join(dir, module), code, append([]string{checkout(t, "bin/custom-gcl"), "run", "--allow-parallel-runners"}, flags...)...)
}

func TestGolangciLint(t *testing.T) {
	dir := newFixture(t)
	var got []finding
	for _, m := range modules {
		out := golangciLint(t, dir, m, "# enable: []", "enable: ["+optIn+"]", 1, "--enable-only=reconcilelint")
		got = append(got, parseIssues(out)...)
	}
	same(t, got, command(t, dir, "-enable", optIn))
}

func parseIssues(out string) []finding {
	all := parse("", out) // its paths start at the configuration's folder
	for i, f := range all {
		all[i].rule, all[i].message, _ = strings.Cut(f.message, ": ")
	}
	return all
}

func TestGolangciLintMinImpact(t *testing.T) {
	dir := newFixture(t)
	out := golangciLint(t, dir, "operator", "# min-impact: minor", "min-impact: stuck", 1, "--enable-only=reconcilelint")
	same(t, parseIssues(out), stuckOrUnknown(t, dir, "./operator/..."))
}

func TestGolangciLintFix(t *testing.T) {
	dir := newFixture(t)
	// nolintlint would delete a //nolint comment whose finding the plugin had kept back.
	golangciLint(t, dir, "operator", "", "", 1, "--enable-only=reconcilelint,nolintlint", "--fix")
	wantFixed(t, dir)
}

func TestGolangciLintBadSettings(t *testing.T) {
	dir := newFixture(t)
	for _, test := range []struct{ old, new, want string }{
		{"# strict:", "stirct:", "the settings are config, disable, enable, exclude, min-impact, strict, tests"},
		{"# enable: []", "enable: [lostrequeu]", "requeuewitherror"},
	} {
		if out := golangciLint(t, dir, "lib", test.old, test.new, 3); !strings.Contains(out, test.want) {
			t.Errorf("with %s, want %q in:\n%s", test.new, test.want, out)
		}
	}
}
