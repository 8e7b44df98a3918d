package host

import (
	"fmt"
	"io"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/reconcilelint/reconcilelint/analyzer"
	"github.com/reconcilelint/reconcilelint/internal/contract"
	"github.com/reconcilelint/reconcilelint/internal/report"
)

// Passes returns the passes for cfg, with edit applied to each diagnostic
// before the driver sees it, and one more pass that writes warnings to stderr.
func Passes(cfg analyzer.Config, stderr io.Writer, edit func(rule string, d *analysis.Diagnostic)) ([]*analysis.Analyzer, error) {
	passes, err := analyzer.New(cfg)
	if err != nil {
		return nil, err
	}
	for _, a := range passes {
		// In place: the passes are new, and a copy would not be the one that others require.
		run := a.Run
		a.Run = func(pass *analysis.Pass) (any, error) {
			edited := *pass
			edited.Report = func(d analysis.Diagnostic) {
				edit(a.Name, &d)
				pass.Report(d)
			}
			return run(&edited)
		}
	}
	return append(passes, warnings(stderr)), nil
}

// warnings returns a pass that names the functions that were not analysed.
// They are not diagnostics, because they must not fail the run.
func warnings(stderr io.Writer) *analysis.Analyzer {
	return &analysis.Analyzer{
		Name:     "warnings",
		Doc:      "name the functions that reconcilelint could not analyse",
		Requires: []*analysis.Analyzer{contract.Analyzer},
		Run: func(pass *analysis.Pass) (any, error) {
			r := pass.ResultOf[contract.Analyzer].(*contract.Result)
			for _, w := range slices.Concat(r.Warnings, r.Notices) {
				fmt.Fprintf(stderr, "reconcilelint: warning: %s\n", report.Printable(w))
			}
			return nil, nil
		},
	}
}
