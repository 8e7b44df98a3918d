package cli

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/reconcilelint/reconcilelint/internal/finding"
	"github.com/reconcilelint/reconcilelint/internal/lint"
	"github.com/reconcilelint/reconcilelint/internal/load"
)

// An invocation is what the subcommands that load packages share.
type invocation struct {
	*options
	version        string
	stdout, stderr io.Writer
	workDir        string // absolute, after -C
}

func newInvocation(o *options, version string, stdout, stderr io.Writer) (*invocation, error) {
	dir, err := filepath.Abs(o.dir)
	if err != nil {
		return nil, err
	}
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return nil, fmt.Errorf("-C %s: no such folder", o.dir)
	}
	in := &invocation{o, version, stdout, stderr, dir}
	given := &o.given
	given.Dir, given.Config = dir, in.file(given.Config)
	if o.command != "" && o.command != "lsp" || o.writeBaseline != "" {
		given.Baseline = new("") // that of the settings file need not exist yet
	} else if given.Baseline != nil {
		given.Baseline = new(in.file(*given.Baseline))
	}
	return in, nil
}

// file returns the file that a flag names. As with go -C, names are relative to the new folder.
func (in *invocation) file(name string) string {
	if name == "" || in.dir == "" || filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(in.dir, name)
}

// loadConfig returns the configuration that the flags ask for.
func (in *invocation) loadConfig(patterns []string) load.Config {
	cfg := load.Config{Dir: in.workDir, Patterns: patterns}
	if !in.noCache {
		cfg.CacheDir = load.DefaultCacheDir()
	}
	if in.verbose {
		cfg.Logf = func(format string, args ...any) { notef(in.stderr, format, args...) }
	}
	return cfg
}

// lint makes one run, with its progress on stderr.
func (in *invocation) lint(ctx context.Context, cfg load.Config, want lint.Want, overlay load.Overlay) (*lint.Outcome, error) {
	if !in.verbose && terminalOf(in.stderr).escapes {
		update, stop := showProgress(in.stderr)
		defer stop()
		cfg.Progress = update
	}
	out, err := lint.New(cfg, in.given, want).Run(ctx, overlay)
	if err != nil || out.Incomplete() {
		// Ctrl-C reaches the go command too, which may die of it before we hear of it.
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(50 * time.Millisecond):
		}
	}
	return out, err
}

// complain writes what a run had to leave out.
func (in *invocation) complain(skipped []finding.Skip) {
	for _, s := range skipped {
		if s.Fatal {
			notef(in.stderr, "%s", s.Message)
		} else {
			notef(in.stderr, "warning: %s", s.Message)
		}
	}
}
