//go:build unix

package atomicfile

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestKeepsOwnerAndHardLinks(t *testing.T) {
	name := filepath.Join(t.TempDir(), "file")
	must(t, os.WriteFile(name, nil, 0o644))
	owner := os.Geteuid()
	if owner == 0 {
		owner = 4321
		must(t, os.Chown(name, owner, owner))
	}
	must(t, Write(name, []byte("one"), 0o666))
	info, err := os.Stat(name)
	must(t, err)
	if got := int(info.Sys().(*syscall.Stat_t).Uid); got != owner {
		t.Errorf("the owner is %d, want %d", got, owner)
	}

	must(t, os.Link(name, name+"2"))
	must(t, Write(name, []byte("two"), 0o666))
	if data, _ := os.ReadFile(name + "2"); string(data) != "two" {
		t.Errorf("the other name has %q", data)
	}
}

func TestWritesIntoPipe(t *testing.T) {
	name := filepath.Join(t.TempDir(), "pipe")
	must(t, syscall.Mkfifo(name, 0o666))
	written := make(chan error)
	go func() { written <- Write(name, []byte("text"), 0o666) }()
	data, err := os.ReadFile(name)
	must(t, err)
	must(t, <-written)
	if info, _ := os.Stat(name); string(data) != "text" || info.Mode().IsRegular() {
		t.Errorf("read %q from a file of mode %v", data, info.Mode())
	}
}
