package hosts

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
)

func TestPreCommit(t *testing.T) {
	// pre-commit builds in a new GOPATH, where it would download and compile everything again.
	t.Setenv("GOMODCACHE", strings.TrimSpace(run(t, ".", 0, "go", "env", "GOMODCACHE")))
	t.Setenv("PRE_COMMIT_HOME", t.TempDir())
	t.Setenv("RECONCILELINT_CACHE", t.TempDir())
	hooks := snapshot(t)

	t.Run("try-repo", func(t *testing.T) {
		dir := newFixture(t)
		out := run(t, dir, 1, "pre-commit", "try-repo", hooks, "reconcilelint", "--all-files")
		same(t, parse("", out), command(t, dir))
	})

	t.Run("configured", func(t *testing.T) {
		dir := newFixture(t)
		write(t, filepath.Join(dir, ".pre-commit-config.yaml"), fmt.Sprintf(`repos:
  - repo: %q
    rev: %q
    hooks:
      - id: reconcilelint
        args: [-enable, %q, -min-impact, stuck]
`, hooks, strings.TrimSpace(run(t, hooks, 0, "git", "rev-parse", "HEAD")), optIn))

		// One changed file is enough to check every module.
		out := run(t, dir, 1, "pre-commit", "run", "--files", "lib/lib.go")
		same(t, parse("", out), stuckOrUnknown(t, dir, "-enable", optIn))
		run(t, dir, 0, "pre-commit", "run", "--files", ".pre-commit-config.yaml")

		// A commit that only deletes is checked with always_run.
		config := filepath.Join(dir, ".pre-commit-config.yaml")
		write(t, config, read(t, config)+"        always_run: true\n")
		commit(t, dir)
		run(t, dir, 0, "git", "rm", "-q", "operator/operator_test.go")
		same(t, parse("", run(t, dir, 1, "pre-commit", "run")), parse("", out))
	})
}
