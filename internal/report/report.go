package report

import (
	"cmp"
	"encoding/json"
	"io"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/finding"
	"github.com/reconcilelint/reconcilelint/internal/report/source"
)

// A Report is the outcome of one run.
type Report struct {
	Findings []finding.Finding // in the order of [Sort]
	Skipped  []finding.Skip
	Paths    *Paths
	Sources  source.Files

	// The rest is for SARIF, which describes the run too.
	Version string
	Rules   []Rule // those that ran
}

// A Rule describes one kind of finding.
type Rule struct {
	Name, Summary string
	Doc           string // Markdown
}

// RuleURL returns the address of a rule's page.
func RuleURL(name string) string { return homepage + "/blob/main/docs/rules/" + name + ".md" }

const homepage = "https://github.com/reconcilelint/reconcilelint"

// Sort orders findings by printed path and position, and drops repeats:
// a file is checked twice if its package has a test variant.
func Sort(findings []finding.Finding, paths *Paths) []finding.Finding {
	compare := func(a, b finding.Finding) int {
		return cmp.Or(
			cmp.Compare(paths.Rel(a.Pos.File), paths.Rel(b.Pos.File)),
			cmp.Compare(a.Pos.Line, b.Pos.Line),
			cmp.Compare(a.Pos.Column, b.Pos.Column),
			cmp.Compare(a.Rule, b.Rule),
			cmp.Compare(a.Message, b.Message),
		)
	}
	slices.SortStableFunc(findings, compare)
	return slices.CompactFunc(findings, func(a, b finding.Finding) bool { return compare(a, b) == 0 })
}

// column returns the column of pos, which is unknown after most //line directives.
func column(pos finding.Position) int { return max(pos.Column, 1) }

func writeJSON(w io.Writer, v any) error {
	enc := json.NewEncoder(w)
	enc.SetEscapeHTML(false)
	enc.SetIndent("", "  ")
	return enc.Encode(v)
}

// level returns the level that SARIF and GitHub give an impact. They differ in their word for the lowest.
func level(impact finding.Impact, lowest string) string {
	switch impact {
	case finding.Stuck:
		return "error"
	case finding.Minor:
		return lowest
	}
	return "warning"
}

func skipLevel(s finding.Skip) string {
	if s.Fatal {
		return "error"
	}
	return "warning"
}
