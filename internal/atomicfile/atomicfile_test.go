package atomicfile_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/reconcilelint/reconcilelint/internal/atomicfile"
)

func TestWriteThroughLinkKeepsMode(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs symbolic links and Unix modes")
	}
	dir := t.TempDir()
	file, link := filepath.Join(dir, "file"), filepath.Join(dir, "link")
	if err := os.Symlink("file", link); err != nil {
		t.Fatal(err)
	}
	// The first write creates the file behind the dangling link.
	if err := atomicfile.Write(link, []byte("old"), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := atomicfile.Write(link, []byte("new"), 0o644); err != nil {
		t.Fatal(err)
	}
	if got, err := os.ReadFile(file); string(got) != "new" {
		t.Errorf("content = %q, %v; want new", got, err)
	}
	if info, err := os.Stat(file); err != nil || info.Mode().Perm() != 0o700 {
		t.Errorf("mode changed: %v, %v", info, err)
	}
	if entries, _ := os.ReadDir(dir); len(entries) != 2 {
		t.Errorf("folder holds %v, want only the file and the link", entries)
	}
}

func TestErrorNamesTarget(t *testing.T) {
	name := filepath.Join(t.TempDir(), "missing", "file")
	err := atomicfile.Write(name, nil, 0o666)
	if !errors.Is(err, fs.ErrNotExist) || !strings.Contains(err.Error(), name+":") {
		t.Errorf("Write = %v, want a not-exist error about %s", err, name)
	}
}
