package cli

import (
	"context"
	"io"

	"github.com/reconcilelint/reconcilelint/internal/atomicfile"
	"github.com/reconcilelint/reconcilelint/internal/report/fix"
)

// applyFixes mends what it can of out, and returns what is left.
// That takes another analysis, because fixes move lines.
func (in *invocation) applyFixes(ctx context.Context, out *outcome, again func() (*outcome, error)) (*outcome, error) {
	changes, fixed, err := fix.Plan(out.findings)
	if err != nil || fixed == 0 {
		return out, err
	}
	for _, c := range changes {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if err := atomicfile.Write(c.File, []byte(c.New), 0o666); err != nil {
			return nil, err
		}
	}
	notef(in.stderr, "fixed %s in %s", count(fixed, "finding", "findings"), count(len(changes), "file", "files"))
	return again()
}

// printFixes writes the patch that -fix would apply.
func (in *invocation) printFixes(out *outcome) error {
	changes, fixed, err := fix.Plan(out.findings)
	if err != nil {
		return err
	}
	for _, c := range changes {
		if _, err := io.WriteString(in.stdout, c.Diff(in.paths.Rel(c.File))); err != nil {
			return err
		}
	}
	if left := len(out.findings) - fixed; left > 0 {
		notef(in.stderr, "%s no automatic fix; run without -diff to see which", count(left, "finding has", "findings have"))
	}
	return nil
}
