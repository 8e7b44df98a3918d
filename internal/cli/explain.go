package cli

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/reconcilelint/reconcilelint/internal/contract"
	"github.com/reconcilelint/reconcilelint/internal/report"
	"github.com/reconcilelint/reconcilelint/internal/summary"
)

// explain prints the contract of each function called name, and returns the exit code.
func (in *invocation) explain(ctx context.Context, name string, patterns []string) (int, error) {
	cfg := in.loadConfig(patterns, contract.Explainer)
	cfg.Dependencies = true
	res, err := analyze(ctx, in, cfg, func(results map[*analysis.Analyzer]any) []summary.Explanation {
		list, _ := results[contract.Explainer].([]summary.Explanation)
		return list
	})
	if err != nil {
		return exitError, err
	}
	in.complain(nil, res.Errors)

	var all, matches []summary.Explanation
	for _, root := range []bool{true, false} { // the user's own code first
		for _, pkg := range res.Packages {
			if pkg.Root == root {
				all = append(all, pkg.Value...)
			}
		}
	}
	name = strings.NewReplacer("(", "", ")", "", "*", "").Replace(name) // (*Type).Method
	for _, e := range all {
		if slices.Contains(spellings(e), name) {
			matches = append(matches, e)
		}
	}
	if len(matches) == 0 {
		return exitError, fmt.Errorf("no function %s in the code that was checked%s", name, suggest(name, all))
	}

	write := report.Explanations{List: matches, Paths: in.paths}.Text
	if in.format == "json" {
		write = report.Explanations{List: matches, Paths: in.paths}.JSON
	}
	if err := write(in.stdout); err != nil || len(res.Errors) > 0 {
		return exitError, err
	}
	return exitClean, nil
}

// spellings returns the names by which a user may ask for e, the shortest first.
func spellings(e summary.Explanation) []string {
	bare := e.Name[strings.LastIndexByte(e.Name, '.')+1:]
	return []string{bare, e.Name, e.Package + "." + e.Name, e.Path + "." + e.Name}
}
