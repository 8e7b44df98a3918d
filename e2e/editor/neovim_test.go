package editor

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// TestNeovim runs testdata/session.lua on a copy of the example, with the set-up from the manual.
func TestNeovim(t *testing.T) {
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	root, err := filepath.Abs("../..")
	must(err)
	nvim, err := exec.LookPath("nvim")
	if err != nil {
		t.Fatal(`nvim is missing: install Neovim 0.11 or later, or run "make editor"`)
	}
	manual, err := os.ReadFile(filepath.Join(root, "docs/editors.md"))
	must(err)
	_, setUp, _ := strings.Cut(string(manual), "```lua\n")
	setUp, _, _ = strings.Cut(setUp, "```")

	home := t.TempDir()
	dir, config := filepath.Join(home, "my répo"), filepath.Join(home, "init.lua")
	must(os.CopyFS(dir, os.DirFS(filepath.Join(root, "examples/operator"))))
	must(os.WriteFile(config, []byte(setUp), 0o666))
	t.Setenv("PATH", filepath.Join(root, "bin")+string(filepath.ListSeparator)+os.Getenv("PATH"))
	t.Setenv("RECONCILELINT_CACHE", t.TempDir())
	t.Setenv("XDG_STATE_HOME", home)

	cmd := exec.CommandContext(t.Context(), nvim, "--headless", "-n", "-i", "NONE", "-u", config, "-l", filepath.Join(root, "e2e/editor/testdata/session.lua"))
	cmd.Dir = dir
	if out, err := cmd.CombinedOutput(); err != nil || !strings.Contains(string(out), "all done") {
		t.Fatalf("%v\n%s", err, out)
	}
}
