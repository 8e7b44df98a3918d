package host

import (
	"fmt"
	"io"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/reconcilelint/reconcilelint/analyzer"
	"github.com/reconcilelint/reconcilelint/internal/contract"
	"github.com/reconcilelint/reconcilelint/internal/finding"
	"github.com/reconcilelint/reconcilelint/internal/report"
	"github.com/reconcilelint/reconcilelint/internal/report/source"
	"github.com/reconcilelint/reconcilelint/internal/settings"
)

// Passes returns a pass for each rule, which reports where the package's settings
// have the rule on, with edit applied to each diagnostic before the driver sees it.
func Passes(finder *settings.Finder, edit func(rule string, d *analysis.Diagnostic)) []*analysis.Analyzer {
	rules := Rules(finder.For)
	var passes []*analysis.Analyzer
	for _, rule := range analyzer.Rules() {
		passes = append(passes, &analysis.Analyzer{
			Name: rule.Name, Doc: rule.Summary, URL: report.RuleURL(rule.Name), Requires: []*analysis.Analyzer{rules},
			Run: func(pass *analysis.Pass) (any, error) {
				for _, d := range pass.ResultOf[rules].(*Harvest).shown(rule.Name) {
					edit(rule.Name, &d)
					pass.Report(d)
				}
				return nil, nil
			},
		})
	}
	return passes
}

// shown returns the diagnostics of rule that the settings do not hide.
func (h *Harvest) shown(rule string) []analysis.Diagnostic {
	var findings []finding.Finding
	byID := make(map[finding.ID]analysis.Diagnostic)
	for i, f := range h.Findings {
		if f.Rule == rule {
			findings, byID[f.ID()] = append(findings, f.Finding), h.diagnostics[i]
		}
	}
	slices.SortStableFunc(findings, func(a, b finding.Finding) int { return a.Pos.Compare(b.Pos) }) // as the baseline was written
	var shown []analysis.Diagnostic
	for _, f := range h.Settings.Sift(findings, make(source.Files)).Shown {
		shown = append(shown, byID[f.ID()])
	}
	return shown
}

// Warnings returns a pass that names the functions that were not analysed.
// They are not diagnostics, because they must not fail the run.
func Warnings(stderr io.Writer) *analysis.Analyzer {
	return &analysis.Analyzer{
		Name:     "warnings",
		Doc:      "name the functions that reconcilelint could not analyse",
		Requires: []*analysis.Analyzer{contract.Analyzer},
		Run: func(pass *analysis.Pass) (any, error) {
			for _, skip := range pass.ResultOf[contract.Analyzer].(*contract.Result).Skipped {
				fmt.Fprintf(stderr, "reconcilelint: warning: %s\n", report.Printable(skip.Message))
			}
			return nil, nil
		},
	}
}
