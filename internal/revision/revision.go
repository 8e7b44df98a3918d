package revision

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// Overlay returns the source files of the repository around dir that differ from
// the commit rev, by absolute name, each with its content there. One that rev lacks is nil.
func Overlay(ctx context.Context, dir, rev string) (map[string][]byte, error) {
	g := git{ctx, dir}
	up, err := g.line("rev-parse", "--show-cdup")
	if err != nil {
		return nil, err
	}
	commit, err := g.line("rev-parse", "--verify", "--quiet", "--end-of-options", rev+"^{commit}")
	if err != nil {
		if shallow, _ := g.line("rev-parse", "--is-shallow-repository"); shallow == "true" {
			return nil, errors.New(`this shallow clone lacks that revision; run "git fetch --unshallow", or give actions/checkout "fetch-depth: 0"`)
		}
		return nil, errors.New("unknown revision")
	}
	// Names keep the user's spelling, unless a link has led into the repository.
	if _, err := os.Lstat(filepath.Join(dir, up, ".git")); err != nil {
		if dir, err = filepath.EvalSymlinks(dir); err != nil {
			return nil, err
		}
	}
	g.dir = filepath.Join(dir, up)

	// Unlike git diff, these never refresh the index. They may name a file that has only been touched.
	changed, err := g.run("", "diff-index", "-z", "--no-renames", "--no-abbrev", commit, "--")
	if err != nil {
		return nil, err
	}
	untracked, err := g.run("", "ls-files", "-z", "--others", "--exclude-standard")
	if err != nil {
		return nil, err
	}
	overlay := make(map[string][]byte)
	for name := range strings.SplitSeq(string(untracked), "\x00") {
		if isSource(name) {
			overlay[filepath.Join(g.dir, name)] = nil
		}
	}
	var names, blobs []string
	// Each change is ":oldmode newmode oldblob newblob status", then the name.
	for change := range slices.Chunk(strings.Split(string(changed), "\x00"), 2) {
		if len(change) < 2 || !isSource(change[1]) {
			continue
		}
		switch name, fields := filepath.Join(g.dir, change[1]), strings.Fields(change[0]); {
		case fields[0] == ":000000":
			overlay[name] = nil
		case strings.HasPrefix(fields[0], ":100"): // not a link or a submodule
			names, blobs = append(names, name), append(blobs, fields[2])
		}
	}
	contents, err := g.blobs(blobs)
	for i, content := range contents {
		overlay[names[i]] = content
	}
	return overlay, err
}

func isSource(name string) bool {
	return slices.Contains([]string{".go", ".h", ".c"}, path.Ext(name)) ||
		slices.Contains([]string{"go.mod", "go.sum", "go.work", "go.work.sum", "modules.txt"}, path.Base(name))
}

// git runs commands in one folder.
type git struct {
	ctx context.Context
	dir string
}

func (g git) run(stdin string, args ...string) ([]byte, error) {
	cmd := exec.CommandContext(g.ctx, "git", args...)
	cmd.Dir, cmd.Stdin = g.dir, strings.NewReader(stdin)
	out, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && len(exit.Stderr) > 0 {
		first, _, _ := strings.Cut(string(exit.Stderr), "\n")
		err = errors.New(strings.TrimPrefix(first, "fatal: "))
	}
	return out, err
}

func (g git) line(args ...string) (string, error) {
	out, err := g.run("", args...)
	return strings.TrimSpace(string(out)), err
}

// blobs returns the content of each of ids.
func (g git) blobs(ids []string) ([][]byte, error) {
	out, err := g.run(strings.Join(ids, "\n"), "cat-file", "--batch=%(objectsize)")
	if err != nil {
		return nil, err
	}
	r := bufio.NewReader(bytes.NewReader(out))
	var contents [][]byte
	for _, id := range ids {
		var size int
		if _, err := fmt.Fscanln(r, &size); err != nil {
			return nil, fmt.Errorf("the repository lacks the object %s", id)
		}
		content := make([]byte, size+1) // a newline follows
		if _, err := io.ReadFull(r, content); err != nil {
			return nil, err
		}
		contents = append(contents, content[:size])
	}
	return contents, nil
}
