package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/atomicfile"
	"github.com/reconcilelint/reconcilelint/internal/finding"
	"github.com/reconcilelint/reconcilelint/internal/lint"
	"github.com/reconcilelint/reconcilelint/internal/report"
	"github.com/reconcilelint/reconcilelint/internal/report/fix"
)

// planFixes is [fix.Plan] for the files that were checked as the disk has them.
func planFixes(out *lint.Outcome) ([]fix.Change, int, error) {
	return fix.Plan(slices.DeleteFunc(slices.Clone(out.Findings), func(f finding.Finding) bool { return out.Overlay[f.Pos.File] != nil }))
}

// applyFixes mends what it can of out, and returns what is left.
// That takes another analysis, because fixes move lines.
func (in *invocation) applyFixes(ctx context.Context, out *lint.Outcome, again func() (*lint.Outcome, error)) (*lint.Outcome, error) {
	changes, fixed, err := planFixes(out)
	if err != nil || fixed == 0 {
		return out, err
	}
	var written []string
	for _, c := range changes {
		err := ctx.Err()
		if err == nil {
			err = atomicfile.Write(c.File, []byte(c.New), 0o666)
		}
		if err != nil {
			return nil, fmt.Errorf("%w; files changed: %s", err, cmp.Or(strings.Join(written, ", "), "none"))
		}
		written = append(written, out.Paths.Rel(c.File))
	}
	notef(in.stderr, "fixed %s in %s", count(fixed, "finding", "findings"), count(len(changes), "file", "files"))
	return again()
}

// printFixes writes the patch that -fix would apply.
func (in *invocation) printFixes(out *lint.Outcome) error {
	changes, fixed, err := planFixes(out)
	if err != nil {
		return err
	}
	start, err := os.Getwd() // before -C
	if err != nil {
		return err
	}
	// git applies no patch to a file outside the working folder, nor through a link.
	holdsAll := func(p *report.Paths) bool {
		return !slices.ContainsFunc(changes, func(c fix.Change) bool { return !filepath.IsLocal(p.Real(c.File)) })
	}
	from := report.NewPaths(start)
	switch {
	case holdsAll(from):
	case holdsAll(out.Paths) && from.Root() != out.Paths.Root():
		from = out.Paths // -C has led to another repository
	default:
		from = report.NewPaths(out.Paths.Root())
		notef(in.stderr, "the patch changes files outside this folder; apply it in %s", from.Root())
	}
	for _, c := range changes {
		if _, err := io.WriteString(in.stdout, c.Diff(from.Real(c.File))); err != nil {
			return err
		}
	}
	if left := len(out.Findings) - fixed; left > 0 {
		notef(in.stderr, "%s no automatic fix; run without -diff to see which", count(left, "finding has", "findings have"))
	}
	return nil
}
