package cli

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/reconcilelint/reconcilelint/internal/contract"
	"github.com/reconcilelint/reconcilelint/internal/finding"
	"github.com/reconcilelint/reconcilelint/internal/summary"
)

// explain prints the contract of each function called name, and returns the exit code.
func (in *invocation) explain(ctx context.Context, name string, patterns []string) (int, error) {
	cfg := in.loadConfig(patterns, contract.Explainer)
	cfg.Dependencies = true
	res, err := analyze(ctx, in, cfg, func(results map[*analysis.Analyzer]any) []contract.Explanation {
		list, _ := results[contract.Explainer].([]contract.Explanation)
		return list
	})
	if err != nil {
		return exitError, err
	}
	in.complain(nil, res.Errors)

	var all, matches []contract.Explanation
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

	var out strings.Builder
	for i, e := range matches {
		if i > 0 {
			out.WriteByte('\n')
		}
		in.writeContract(&out, e)
	}
	if _, err := fmt.Fprint(in.stdout, out.String()); err != nil || len(res.Errors) > 0 {
		return exitError, err
	}
	return exitClean, nil
}

// spellings returns the names by which a user may ask for e, the shortest first.
func spellings(e contract.Explanation) []string {
	bare := e.Name[strings.LastIndexByte(e.Name, '.')+1:]
	return []string{bare, e.Name, e.Package + "." + e.Name, e.Path + "." + e.Name}
}

func (in *invocation) writeContract(out *strings.Builder, e contract.Explanation) {
	fmt.Fprintf(out, "%s.%s (%s)\n", e.Package, e.Name, in.place(e.At))
	switch {
	case !e.Known:
		out.WriteString("    no contract: it has no Result or error, or could not be analysed\n")
		return
	case len(e.Rows) == 0:
		out.WriteString("    does not return\n")
		return
	}
	resultWidth, errorWidth, pair := 0, 0, summary.NoPair
	for _, row := range e.Rows {
		resultWidth, errorWidth, pair = max(resultWidth, len(row.Result)), max(errorWidth, len(row.Error)), max(pair, row.Pair)
	}
	for _, row := range e.Rows {
		detail := strings.TrimSpace(row.Notes + " " + in.returns(row.Returns))
		line := fmt.Sprintf("%-*s   %-*s   %s", resultWidth, row.Result, errorWidth, row.Error, detail)
		fmt.Fprintf(out, "    %s\n", cmp.Or(strings.TrimSpace(line), "returns"))
		for _, made := range row.Made {
			fmt.Fprintf(out, "        %s\n", in.source(row.Fields, made))
		}
	}
	if resultWidth > 0 && errorWidth > 0 {
		fmt.Fprintf(out, "    %s\n", describePairs(pair, e.Rows))
	}
}

func describePairs(pair summary.PairKind, rows []summary.Row) string {
	switch {
	case pair == summary.PossiblePair:
		return "may return a requeue beside an error that is possibly non-nil"
	case pair != summary.NoPair:
		return "can return a requeue beside an error"
	case slices.ContainsFunc(rows, summary.Row.MayPair):
		return "a requeue beside an error is not ruled out: it depends on values from outside the function"
	}
	return "never a requeue beside an error"
}

func (in *invocation) returns(sites []finding.Position) string {
	if len(sites) == 0 {
		return ""
	}
	places := []string{in.place(sites[0])}
	for _, site := range sites[1:] {
		places = append(places, strconv.Itoa(site.Line))
	}
	return "at " + strings.Join(places, ", ")
}

func (in *invocation) source(fields string, made summary.Source) string {
	if !made.At.IsValid() {
		return "whatever " + made.Func + " returns, going by its signature"
	}
	text := strings.TrimSpace(cmp.Or(fields, "a requeue")+" "+made.Delay) + ", " + in.place(made.At)
	if made.Via != "" {
		text += " in " + made.Func
		if !strings.HasSuffix(made.Func, made.Via) {
			text += ", through " + made.Via
		}
	}
	return text
}

func (in *invocation) place(site finding.Position) string {
	return fmt.Sprintf("%s:%d", in.paths.Short(site.File), site.Line)
}
