package hosts

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func TestInstallFromArchive(t *testing.T) {
	dist := t.TempDir()
	run(t, checkout(t, "."), 0, "make", "dist", "VERSION=v9.9.9", "DIST="+dist, "PLATFORMS="+runtime.GOOS+"/"+runtime.GOARCH)
	name := "reconcilelint_v9.9.9_" + runtime.GOOS + "_" + runtime.GOARCH
	run(t, dist, 0, "tar", "-xzf", name+".tar.gz")

	binary := filepath.Join(dist, name, "reconcilelint")
	if out := run(t, dist, 0, binary, "-version"); !strings.HasPrefix(out, "reconcilelint v9.9.9,") {
		t.Errorf("-version prints %q", out)
	}
	lintExample(t, binary)
}

func TestInstallFromClone(t *testing.T) {
	clone, bin := t.TempDir(), t.TempDir()
	run(t, clone, 0, "git", "clone", "-q", "file://"+snapshot(t), ".")
	run(t, clone, 0, "env", "GOBIN="+bin, "go", "install", "./cmd/reconcilelint")
	if err := os.RemoveAll(clone); err != nil {
		t.Fatal(err)
	}
	lintExample(t, filepath.Join(bin, "reconcilelint"))
}

// lintExample checks that binary finds the bugs in a copy of the example.
func lintExample(t *testing.T, binary string) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(checkout(t, "examples/operator"))); err != nil {
		t.Fatal(err)
	}
	var rules []string
	for _, f := range parse("", run(t, dir, 1, binary, "-no-cache")) {
		rules = append(rules, f.rule)
	}
	same(t, rules, []string{"lostrequeue", "requeuewitherror", "discardedresult", "unwatchedwait", "droppederror"})
}
