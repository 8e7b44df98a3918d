package contract

import (
	"cmp"
	"go/types"
	"reflect"
	"slices"
	"strings"
	"sync"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/passes/inspect"

	"github.com/reconcilelint/reconcilelint/internal/finding"
	"github.com/reconcilelint/reconcilelint/internal/model"
	"github.com/reconcilelint/reconcilelint/internal/summary"
)

// Explainer is a pass whose result is an []summary.Explanation of the package's functions.
var Explainer = &analysis.Analyzer{
	Name:       "reconcileexplain",
	Doc:        "put the contracts of a package's functions into words",
	Requires:   []*analysis.Analyzer{Analyzer, inspect.Analyzer},
	Run:        explain,
	ResultType: reflect.TypeFor[[]summary.Explanation](),
}

func explain(pass *analysis.Pass) (any, error) {
	r := pass.ResultOf[Analyzer].(*Result)
	summaries := r.Summaries
	conditions := sync.OnceValue(func() map[finding.Position]string { return conditionsOf(pass) })
	var list []summary.Explanation
	for _, obj := range pass.TypesInfo.Defs {
		fn, ok := obj.(*types.Func)
		if !ok || summaries[fn] == nil {
			continue
		}
		e := summary.Explanation{
			Path: pass.Pkg.Path(), Package: pass.Pkg.Name(), Name: model.FuncName(fn, pass.Pkg),
			At: finding.PositionOf(pass.Fset, fn.Pos()), Conditions: make(map[finding.Position]string),
		}
		if c := summaries[fn].Contract; c != nil {
			e.Known, e.Rows = true, summary.Describe(r.checker.pkg.Shape(fn.Signature()), c)
		}
		for _, row := range e.Rows {
			for _, at := range row.Returns {
				e.Conditions[at] = conditions()[at]
			}
		}
		list = append(list, e)
	}
	slices.SortFunc(list, func(a, b summary.Explanation) int {
		return cmp.Or(strings.Compare(a.Name, b.Name), a.At.Line-b.At.Line)
	})
	return list, nil
}
