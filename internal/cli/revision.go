package cli

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/finding"
	"github.com/reconcilelint/reconcilelint/internal/lint"
	"github.com/reconcilelint/reconcilelint/internal/load"
	"github.com/reconcilelint/reconcilelint/internal/revision"
)

// readRevision returns the overlay that turns the work tree into that of -new-from-rev, or nil if there is no such flag.
func (in *invocation) readRevision(ctx context.Context) (load.Overlay, error) {
	if in.newFromRev == "" {
		return nil, nil
	}
	past, err := revision.Overlay(ctx, in.workDir, in.newFromRev)
	if err != nil {
		return nil, fmt.Errorf("-new-from-rev %s: %w", in.newFromRev, err)
	}
	return past, nil
}

// subtractRevision hides the findings of out that the code has under the overlay past.
func (in *invocation) subtractRevision(ctx context.Context, out *lint.Outcome, past load.Overlay) error {
	cfg := in.loadConfig(in.args)
	for _, name := range slices.Sorted(maps.Keys(past)) {
		// A file that is gone may have moved into the packages.
		if _, err := os.Lstat(name); err != nil && filepath.Ext(name) == ".go" && !strings.Contains(filepath.ToSlash(name), "/vendor/") {
			cfg.Also = append(cfg.Also, filepath.Dir(name))
		}
	}
	before, err := in.lint(ctx, cfg, lint.Findings, past)
	if ctx.Err() != nil {
		return ctx.Err()
	} else if err != nil {
		notef(in.stderr, "warning: every finding counts as new, since nothing could be checked at %s: %v", in.newFromRev, err)
		return nil
	}
	out.Since(before)
	for _, path := range before.Failed {
		if slices.ContainsFunc(out.Findings, func(f finding.Finding) bool { return f.Package == path }) {
			notef(in.stderr, "warning: every finding in %s counts as new, since it could not be checked at %s", path, in.newFromRev)
		}
	}
	return nil
}
