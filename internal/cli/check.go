package cli

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/finding"
	"github.com/reconcilelint/reconcilelint/internal/lint"
	"github.com/reconcilelint/reconcilelint/internal/report"
)

// check is the command without a subcommand.
func (in *invocation) check(ctx context.Context) (int, error) {
	past, err := in.readRevision(ctx)
	if err != nil {
		return exitError, err
	}
	find := func() (*lint.Outcome, error) {
		out, err := in.lint(ctx, in.loadConfig(in.args), lint.Findings, nil)
		if err == nil && past != nil && len(out.Findings)+out.Accepted > 0 {
			err = in.subtractRevision(ctx, out, past)
		}
		return out, err
	}
	out, err := find()
	if err == nil && in.fix && !in.diff {
		out, err = in.applyFixes(ctx, out, find)
	}
	if err != nil {
		return exitError, err
	}
	if in.writeBaseline != "" {
		in.complain(out.Skipped)
		return exitClean, in.saveBaseline(out)
	}

	if in.diff {
		err = in.printFixes(out)
	} else {
		err = in.print(out)
	}
	in.complain(out.Skipped) // last, so that findings do not scroll it away
	if in.verbose || in.format == "text" && terminalOf(in.stdout).interactive {
		notef(in.stderr, "%s", closingCount(out))
	}
	switch {
	case out.Incomplete():
		return exitError, err
	case len(out.Findings) > 0:
		return exitFindings, err
	}
	return exitClean, err
}

func (in *invocation) print(out *lint.Outcome) error {
	r := report.Report{Findings: out.Findings, Skipped: out.Skipped, Paths: out.Paths, Sources: out.Sources, Version: in.version, Rules: out.Rules}
	switch in.format {
	case "json":
		return r.JSON(in.stdout)
	case "sarif":
		return r.SARIF(in.stdout)
	case "github":
		return r.GitHub(in.stdout)
	}
	return r.Text(in.stdout, terminalOf(in.stdout).style())
}

func closingCount(out *lint.Outcome) string {
	fixable, skipped, partial := 0, 0, 0
	var impacts [finding.Stuck + 1]int
	for _, f := range out.Findings {
		impacts[f.Impact]++
		if f.Fix != nil {
			fixable++
		}
	}
	failed := len(out.Failed)
	for _, s := range out.Skipped {
		switch {
		case s.Partial:
			partial++
		case s.Function != "":
			skipped++
		case !s.Fatal:
			failed++
		}
	}
	parts := []string{count(len(out.Findings), "finding", "findings") + " in " + count(out.Checked, "package", "packages")}
	var counts []string
	for impact, n := range slices.Backward(impacts[:]) {
		if n > 0 {
			counts = append(counts, fmt.Sprintf("%d %v", n, finding.Impact(impact)))
		}
	}
	if counts != nil {
		parts[0] += ": " + strings.Join(counts, ", ")
	}
	add := func(n int, text string) {
		if n > 0 {
			parts = append(parts, text)
		}
	}
	add(out.Hidden, fmt.Sprintf("-min-impact hides %d", out.Hidden))
	add(out.Old, fmt.Sprintf("-new-from-rev hides %d", out.Old))
	add(fixable, fmt.Sprintf("-fix mends %d", fixable))
	add(out.Accepted, fmt.Sprintf("%d more in the baseline", out.Accepted))
	add(out.Stale, "-write-baseline would tighten "+count(out.Stale, "entry", "entries"))
	add(skipped, count(skipped, "function was", "functions were")+" skipped")
	add(partial, count(partial, "reconciler was", "reconcilers were")+" checked only in part")
	add(failed, count(failed, "package", "packages")+" could not be checked")
	if failed == 0 && out.Incomplete() {
		parts = append(parts, "some code could not be checked")
	}
	return strings.Join(parts, "; ")
}
