package cli

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"golang.org/x/tools/go/analysis"

	"github.com/reconcilelint/reconcilelint/internal/load"
	"github.com/reconcilelint/reconcilelint/internal/report"
)

// An invocation is what the subcommands that load packages share.
type invocation struct {
	*options
	version        string
	stdout, stderr io.Writer
	workDir        string // absolute, after -C
	paths          *report.Paths
}

func newInvocation(o *options, version string, stdout, stderr io.Writer) (*invocation, error) {
	dir, err := filepath.Abs(o.dir)
	if err != nil {
		return nil, err
	}
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return nil, fmt.Errorf("-C %s: no such folder", o.dir)
	}
	return &invocation{o, version, stdout, stderr, dir, report.NewPaths(dir)}, nil
}

// file returns the file that a flag names. As with go -C, names are relative to the new folder.
func (in *invocation) file(name string) string {
	if in.dir == "" || filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(in.dir, name)
}

// loadConfig returns the configuration that the flags ask for.
// The caller adds a CacheKey if its analyzers have settings.
func (in *invocation) loadConfig(patterns []string, analyzers ...*analysis.Analyzer) load.Config {
	cfg := load.Config{
		Dir:       in.workDir,
		Patterns:  patterns,
		Tags:      strings.Join(in.tags, ","),
		Tests:     in.rules.Tests,
		Analyzers: analyzers,
	}
	if !in.noCache {
		cfg.CacheDir = load.DefaultCacheDir()
	}
	return cfg
}

// analyze is [load.Run] with its progress on stderr.
func analyze[T any](ctx context.Context, in *invocation, cfg load.Config, collect func(map[*analysis.Analyzer]any) T) (*load.Result[T], error) {
	if in.verbose {
		cfg.Logf = func(format string, args ...any) { notef(in.stderr, format, args...) }
	} else if terminalOf(in.stderr).escapes {
		update, stop := showProgress(in.stderr)
		defer stop()
		cfg.Progress = update
	}
	res, err := load.Run(ctx, cfg, collect)
	if err != nil || len(res.Errors) > 0 {
		// Ctrl-C reaches the go command too, which may die of it before we hear of it.
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(50 * time.Millisecond):
		}
	}
	return res, err
}

// complain writes what an analysis had to leave out: functions, and whole packages.
func (in *invocation) complain(warnings []string, errs []error) {
	for _, w := range warnings {
		notef(in.stderr, "warning: %s", w)
	}
	for _, err := range errs {
		notef(in.stderr, "%v", err)
	}
}
