package host

import (
	"go/ast"
	"maps"
	"path/filepath"
	"reflect"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/passes/inspect"

	"github.com/reconcilelint/reconcilelint/analyzer"
	"github.com/reconcilelint/reconcilelint/internal/contract"
	"github.com/reconcilelint/reconcilelint/internal/controller"
	"github.com/reconcilelint/reconcilelint/internal/settings"
)

// A Harvest is what the rules found in one package, before its baseline and min-impact.
type Harvest struct {
	Settings    *settings.Settings
	Findings    []controller.Finding
	diagnostics []analysis.Diagnostic // one for each finding
}

// Rules returns a pass whose result is a *Harvest. It runs the rules' passes
// itself, because a driver runs the same passes on every package.
func Rules(find func(dir string) (*settings.Settings, error)) *analysis.Analyzer {
	return &analysis.Analyzer{
		Name:       "reconcilerules",
		Doc:        "run the rules that the package's settings choose",
		Requires:   []*analysis.Analyzer{contract.Analyzer, inspect.Analyzer},
		ResultType: reflect.TypeFor[*Harvest](),
		Run: func(pass *analysis.Pass) (any, error) {
			s, err := find(folderOf(pass))
			if err != nil {
				return nil, err
			}
			passes, err := analyzer.New(s.Rules)
			if err != nil {
				return nil, err
			}
			h, sub := &Harvest{Settings: s}, *pass
			sub.ResultOf = maps.Clone(pass.ResultOf)
			sub.Report = func(d analysis.Diagnostic) { h.diagnostics = append(h.diagnostics, d) }
			if err := runAll(sub, passes); err != nil {
				return nil, err
			}
			for _, a := range passes {
				h.Findings = append(h.Findings, sub.ResultOf[a].(controller.Source).Findings()...)
			}
			return h, nil
		},
	}
}

// runAll adds to pass.ResultOf the results of analyzers, and of what they require.
func runAll(pass analysis.Pass, analyzers []*analysis.Analyzer) error {
	for _, a := range analyzers {
		if _, done := pass.ResultOf[a]; done {
			continue
		}
		if err := runAll(pass, a.Requires); err != nil {
			return err
		}
		own := pass
		own.Analyzer = a
		result, err := a.Run(&own)
		if err != nil {
			return err
		}
		pass.ResultOf[a] = result
	}
	return nil
}

// folderOf returns the folder of the package. What cgo has written lies
// elsewhere, and names the user's file in a //line directive, if at all.
func folderOf(pass *analysis.Pass) (dir string) {
	for _, file := range pass.Files {
		real, named := pass.Fset.File(file.Package).Name(), pass.Fset.Position(file.Package).Filename
		if !ast.IsGenerated(file) {
			return filepath.Dir(real)
		}
		if dir == "" || named != real {
			dir = filepath.Dir(named)
		}
	}
	return dir
}
