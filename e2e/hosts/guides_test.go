package hosts

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// TestGuides runs the commands of each guide on a copy of the example, and looks for the output that it shows.
func TestGuides(t *testing.T) {
	t.Setenv("PATH", filepath.Dir(reconcilelint(t))+string(filepath.ListSeparator)+os.Getenv("PATH"))
	t.Setenv("RECONCILELINT_CACHE", t.TempDir())
	blocks := regexp.MustCompile("(?s)```(sh|text)\n(.*?) *```")
	for guide, finalStatus := range map[string]int{"docs/first-run.md": 0, "docs/stuck-object.md": 1} {
		dir, printed := t.TempDir(), ""
		if err := os.CopyFS(dir, os.DirFS(checkout(t, "examples/operator"))); err != nil {
			t.Fatal(err)
		}
		for _, block := range blocks.FindAllStringSubmatch(read(t, checkout(t, guide)), -1) {
			for line := range strings.Lines(block[2]) {
				if line = strings.TrimSpace(line); block[1] == "sh" {
					printed = run(t, dir, 0, "sh", "-c", line+"; test $? -le 1")
				} else if !strings.Contains(printed, line) {
					t.Errorf("%s shows %q, but the command prints:\n%s", guide, line, printed)
				}
			}
		}
		run(t, dir, finalStatus, "reconcilelint")
	}
}
