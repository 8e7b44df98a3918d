package cli

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/finding"
	"github.com/reconcilelint/reconcilelint/internal/lint"
	"github.com/reconcilelint/reconcilelint/internal/report"
	"github.com/reconcilelint/reconcilelint/internal/summary"
)

// explain prints the contract of each function called name, and returns the exit code.
func (in *invocation) explain(ctx context.Context, name string, patterns []string) (int, error) {
	out, err := in.lint(ctx, in.loadConfig(patterns), lint.Explanations, nil)
	if err != nil {
		return exitError, err
	}
	in.complain(slices.DeleteFunc(slices.Clone(out.Skipped), func(s finding.Skip) bool { return !s.Fatal }))

	var matches []summary.Explanation
	name = strings.NewReplacer("(", "", ")", "", "*", "").Replace(name) // (*Type).Method
	for _, e := range out.Explanations {
		if slices.Contains(spellings(e), name) {
			matches = append(matches, e)
		}
	}
	if len(matches) == 0 {
		return exitError, fmt.Errorf("no function %s in the code that was checked%s", name, suggest(name, out.Explanations))
	}

	write := report.Explanations{List: matches, Paths: out.Paths}.Text
	if in.format == "json" {
		write = report.Explanations{List: matches, Paths: out.Paths}.JSON
	}
	if err := write(in.stdout); err != nil || out.Incomplete() {
		return exitError, err
	}
	return exitClean, nil
}

// spellings returns the names by which a user may ask for e, the shortest first.
func spellings(e summary.Explanation) []string {
	bare := e.Name[strings.LastIndexByte(e.Name, '.')+1:]
	return []string{bare, e.Name, e.Package + "." + e.Name, e.Path + "." + e.Name}
}
