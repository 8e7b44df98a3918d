package hosts

import (
	"path/filepath"
	"testing"
)

// TestSettingsFile edits the files between runs that share the host's cache.
func TestSettingsFile(t *testing.T) {
	dir := newFixture(t)
	t.Setenv("RECONCILELINT_CACHE", t.TempDir())
	t.Setenv("GOLANGCI_LINT_CACHE", t.TempDir())
	write(t, filepath.Join(dir, ".golangci.yml"), read(t, checkout(t, ".golangci.example.yml")))
	module := filepath.Join(dir, "operator")
	run(t, dir, 0, reconcilelint(t), "-write-baseline", "accepted.json", "-disable", "lostrequeue")

	for _, settings := range []string{"enable: [retrycap]\nmin-impact: delayed", "baseline: accepted.json"} {
		write(t, filepath.Join(dir, ".reconcilelint.yaml"), settings)
		want := command(t, dir, "./operator/...")
		same(t, parseIssues(run(t, module, 1, checkout(t, "bin/custom-gcl"), "run", "--allow-parallel-runners", "--enable-only=reconcilelint")), want)
		same(t, parse("operator", run(t, module, 1, "go", "vet", "-vettool="+reconcilelint(t), "./...")), want)
	}
}

func TestVetConfigFlag(t *testing.T) {
	dir := t.TempDir()
	write(t, filepath.Join(dir, "go.mod"), "module example.com/m\n")
	write(t, filepath.Join(dir, "sub/m.go"), "package m\n\n//reconcilelint:ignore\nvar V int\n")
	for i := range 4 {
		t.Setenv("RECONCILELINT_CACHE", t.TempDir()) // CI often keeps only the go command's cache
		write(t, filepath.Join(dir, "ci.yaml"), []string{"disable: [directive]", "disable: []"}[i%2])
		run(t, dir, i%2, "go", "vet", "-vettool="+reconcilelint(t), "-config=ci.yaml", "./...")
	}
}
