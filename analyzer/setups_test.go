package analyzer_test

import (
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/analysistest"

	"github.com/reconcilelint/reconcilelint/internal/contract"
	"github.com/reconcilelint/reconcilelint/internal/controller"
	"github.com/reconcilelint/reconcilelint/internal/controller/filter"
	"github.com/reconcilelint/reconcilelint/internal/model"
)

// TestSetUps has each controller reported as its watches, with "-" before a
// change that one drops and "?" before one that it may drop.
func TestSetUps(t *testing.T) {
	t.Parallel()
	analysistest.Run(t, analysistest.TestData(), &analysis.Analyzer{
		Name:     "setups",
		Doc:      "describe each controller",
		Requires: []*analysis.Analyzer{contract.Analyzer},
		Run: func(pass *analysis.Pass) (any, error) {
			for _, c := range pass.ResultOf[contract.Analyzer].(*contract.Result).View.Controllers {
				for _, file := range pass.Files {
					if tok := pass.Fset.File(file.Pos()); tok.Name() == c.At.File {
						pass.Reportf(tok.LineStart(c.At.Line), "%s", describe(c))
					}
				}
			}
			return nil, nil
		},
	}, "./setups/...")
}

func describe(c controller.Controller) string {
	var parts []string
	for _, w := range c.Watches {
		text := model.ShortKind(w.Kind) + " " + []string{"mapped", "itself", "controller", "owners"}[w.Queues]
		for _, change := range []model.Change{model.Created, model.Deleted, model.SpecChanged, model.StatusChanged, model.LabelsChanged, model.Resynced} {
			if w.Passes[change] != filter.Yes {
				text += map[filter.Answer]string{filter.No: " -", filter.Maybe: " ?"}[w.Passes[change]] + change.String()
			}
		}
		parts = append(parts, text)
	}
	if !c.IsComplete() {
		parts = append(parts, "incomplete")
	}
	if c.Resyncs() {
		parts = append(parts, "every "+c.Resync.Period.String())
	}
	return strings.TrimSuffix(c.Name+" for "+model.ShortKind(c.For), " for ") + ": " + strings.Join(parts, ", ")
}
