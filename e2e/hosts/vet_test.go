package hosts

import (
	"path/filepath"
	"strings"
	"testing"
)

func TestVet(t *testing.T) {
	var got []finding
	for _, m := range modules {
		// A copy each: go vet 1.26 confuses its results for a package and for the same package as a dependency.
		dir := filepath.Join(newFixture(t), m)
		got = append(got, parse(m, run(t, dir, 1, "go", "vet", "-vettool="+reconcilelint(t), "-enable", optIn, "./..."))...)
	}
	same(t, got, command(t, newFixture(t), "-enable", optIn))
}

func TestVetFix(t *testing.T) {
	dir := newFixture(t)
	run(t, filepath.Join(dir, "operator"), 0, "go", "vet", "-vettool="+reconcilelint(t), "-fix", "./...")
	wantFixed(t, dir)
}

func TestVetUnknownRule(t *testing.T) {
	dir := t.TempDir()
	write(t, filepath.Join(dir, "go.mod"), "module example.com/m\n")
	write(t, filepath.Join(dir, "m.go"), "package m\n\nimport _ \"errors\"\n")
	if out := run(t, dir, 1, "go", "vet", "-vettool="+reconcilelint(t), "-enable=lostrequeu", "."); strings.Count(out, "requeuewitherror") != 1 {
		t.Errorf("want one error that lists the rules, got:\n%s", out)
	}
}

func TestVetMinImpact(t *testing.T) {
	out := run(t, filepath.Join(newFixture(t), "operator"), 1, "go", "vet", "-vettool="+reconcilelint(t), "-min-impact", "stuck", "./...")
	same(t, parse("operator", out), stuckOrUnknown(t, newFixture(t), "./operator/..."))
}
