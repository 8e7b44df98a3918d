//go:build unix

package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// A bench is a copy of a module, ready to be timed.
type bench struct {
	config
	root     string // this repository
	scratch  string
	dir      string // the copy of the module
	packages int
	edits    int // how many have been made
}

func newBench(ctx context.Context, cfg config, scratch, module string) (*bench, error) {
	root, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	b := &bench{config: cfg, root: root, scratch: scratch}
	if b.dir, err = copyModule(ctx, module, filepath.Join(scratch, "src")); err != nil {
		return nil, err
	}
	if b.edit == "" {
		if b.edit, err = largestReconciler(ctx, b.dir); err != nil {
			return nil, err
		}
	}

	// These download the dependencies and read them into memory. They also catch
	// broken code, which go vet's exit code does not tell from a finding.
	if _, err := output(ctx, b.dir, "go", "list", "-deps", "-test", "./..."); err != nil {
		return nil, err
	}
	if _, err := b.time(ctx, tool{argv: []string{b.reconcilelint(), "-no-cache", "./..."}}); err != nil {
		return nil, err
	}
	list, err := output(ctx, b.dir, "go", "list", "-deps", "./...")
	if err != nil {
		return nil, err
	}
	b.packages = len(strings.Fields(list))

	if b.compiled {
		log.Print("compiling")
		_, err = output(ctx, b.dir, "env", "GOCACHE="+b.sharedBuildCache(), "go", "list", "-export", "-deps", "-test", "./...")
	}
	return b, err
}

func (b *bench) reconcilelint() string    { return filepath.Join(b.root, "bin", "reconcilelint") }
func (b *bench) sharedBuildCache() string { return filepath.Join(b.scratch, "compiled") }

// copyModule copies to dst the whole repository around module, for the sake of
// replace directives and workspaces, and returns the module's folder there.
func copyModule(ctx context.Context, module, dst string) (string, error) {
	if _, err := os.Stat(filepath.Join(module, "go.mod")); err != nil {
		return "", fmt.Errorf("%s is not a module: %w", module, err)
	}
	top, prefix := module, ""
	if out, err := output(ctx, module, "git", "rev-parse", "--show-toplevel", "--show-prefix"); err == nil {
		top, prefix, _ = strings.Cut(strings.TrimSuffix(out, "\n"), "\n")
	}
	return filepath.Join(dst, prefix), os.CopyFS(dst, withoutGit{os.DirFS(top)})
}

// withoutGit hides a repository's history, which can be most of its size.
type withoutGit struct{ fs.FS }

func (w withoutGit) ReadDir(name string) ([]fs.DirEntry, error) {
	entries, err := fs.ReadDir(w.FS, name)
	return slices.DeleteFunc(entries, func(e fs.DirEntry) bool { return e.Name() == ".git" }), err
}

func (w withoutGit) ReadLink(name string) (string, error)   { return fs.ReadLink(w.FS, name) }
func (w withoutGit) Lstat(name string) (fs.FileInfo, error) { return fs.Lstat(w.FS, name) }

// largestReconciler returns the module's largest file with a Reconcile method.
func largestReconciler(ctx context.Context, dir string) (string, error) {
	list, err := output(ctx, dir, "go", "list", "-f", `{{range .GoFiles}}{{$.Dir}}/{{.}}{{"\n"}}{{end}}`, "./...")
	if err != nil {
		return "", err
	}
	best, size := "", 0
	for name := range strings.Lines(list) {
		name = strings.TrimSuffix(name, "\n")
		if src, _ := os.ReadFile(name); len(src) > size && bytes.Contains(src, []byte(") Reconcile(")) {
			best, size = name, len(src)
		}
	}
	if best == "" {
		return "", errors.New("no file has a Reconcile method; name the file to edit with -edit")
	}
	return filepath.Rel(dir, best)
}

// tools builds and returns the two sides of the comparison under host.
func (b *bench) tools(ctx context.Context, host string) (yardstick, ours tool, err error) {
	switch host {
	case "command":
		yardstick = b.tool("go vet", "go", "vet", "./...")
		ours = b.tool("reconcilelint", b.reconcilelint(), "./...")
	case "vet":
		emptyvet := filepath.Join(b.scratch, "emptyvet")
		_, err = output(ctx, filepath.Join(b.root, "bench"), "go", "build", "-ldflags=-s -w", "-o", emptyvet, "./emptyvet")
		yardstick = b.tool("empty vet tool", "go", "vet", "-vettool="+emptyvet, "./...")
		ours = b.tool("vet tool", "go", "vet", "-vettool="+b.reconcilelint(), "./...")
	case "plugin":
		err = b.buildCustom(ctx)
		run := []string{filepath.Join(b.scratch, "custom-gcl"), "run", "--allow-parallel-runners", "--config", filepath.Join(b.scratch, "golangci.yml")}
		yardstick = b.tool("empty plugin", slices.Concat(run, []string{"--enable-only=empty", "./..."})...)
		ours = b.tool("plugin", slices.Concat(run, []string{"--enable-only=reconcilelint", "./..."})...)
	}
	return yardstick, ours, err
}

const (
	customConfig = `version: %s
plugins:
  - {module: github.com/reconcilelint/reconcilelint, import: github.com/reconcilelint/reconcilelint/plugin, path: %q}
  - {module: github.com/reconcilelint/reconcilelint/bench, import: github.com/reconcilelint/reconcilelint/bench/empty, path: %q}
`
	lintConfig = `version: "2"
linters:
  settings:
    custom:
      empty: {type: module}
      reconcilelint: {type: module}
`
)

// buildCustom builds one golangci-lint that has both plugins.
func (b *bench) buildCustom(ctx context.Context) error {
	log.Print("building golangci-lint")
	version, err := output(ctx, b.root, b.golangciLint, "version", "--short")
	if err != nil {
		return err
	}
	custom := fmt.Appendf(nil, customConfig, "v"+strings.TrimSpace(version), b.root, filepath.Join(b.root, "bench"))
	if err := errors.Join(
		os.WriteFile(filepath.Join(b.scratch, ".custom-gcl.yml"), custom, 0o666),
		os.WriteFile(filepath.Join(b.scratch, "golangci.yml"), []byte(lintConfig), 0o666),
	); err != nil {
		return err
	}
	_, err = output(ctx, b.scratch, filepath.Join(b.root, "scripts", "custom-gcl"), b.golangciLint)
	return err
}

// output runs a command that must succeed, and returns its standard output.
func output(ctx context.Context, dir string, argv ...string) (string, error) {
	cmd := exec.CommandContext(ctx, argv[0], argv[1:]...)
	cmd.Dir = dir
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w\n%s", cmd, err, &stderr)
	}
	return string(out), nil
}
