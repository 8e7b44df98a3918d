//go:build unix

package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/reconcilelint/reconcilelint/internal/cli"
)

// asCommand is the environment variable that makes the test binary be the command.
const asCommand = "RECONCILELINT_TEST_AS_COMMAND"

func TestMain(m *testing.M) {
	if os.Getenv(asCommand) != "" {
		main()
	}
	m.Run()
}

// TestInterrupt presses Ctrl-C while the command waits for a go command
// that neither answers nor stops.
func TestInterrupt(t *testing.T) {
	module, bin := t.TempDir(), t.TempDir()
	started := filepath.Join(bin, "started")
	if err := syscall.Mkfifo(started, 0o666); err != nil {
		t.Skip(err)
	}
	for name, content := range map[string]string{
		filepath.Join(module, "go.mod"): "module example.com/m\n",
		filepath.Join(bin, "go"):        fmt.Sprintf("#!/bin/sh\ntrap '' INT\n: >'%s'\nexec sleep 3600\n", started),
	} {
		if err := os.WriteFile(name, []byte(content), 0o777); err != nil {
			t.Fatal(err)
		}
	}

	cmd := exec.Command(os.Args[0], "-C", module, "-no-cache", "-write-baseline", "baseline.json", "./...")
	cmd.Env = append(os.Environ(), asCommand+"=1", "PATH="+bin+":"+os.Getenv("PATH"))
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} // a terminal signals the whole group
	var out bytes.Buffer
	cmd.Stdout, cmd.Stderr = &out, &out
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	defer func() { _ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }()
	go func() {
		if _, err := os.ReadFile(started); err == nil {
			_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGINT)
		}
	}()
	_ = cmd.Wait() // the exit code is checked below

	if code := cmd.ProcessState.ExitCode(); code != cli.ExitInterrupted || out.Len() > 0 {
		t.Errorf("exit %d, output %q", code, &out)
	}
	if entries, _ := os.ReadDir(module); len(entries) != 1 {
		t.Errorf("files were left behind: %v", entries)
	}
}
