package contract

import (
	"cmp"
	"go/types"
	"reflect"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/reconcilelint/reconcilelint/internal/finding"
	"github.com/reconcilelint/reconcilelint/internal/model"
	"github.com/reconcilelint/reconcilelint/internal/summary"
)

// Explainer is a pass whose result is an []Explanation of the package's functions.
var Explainer = &analysis.Analyzer{
	Name:       "reconcileexplain",
	Doc:        "put the contracts of a package's functions into words",
	Requires:   []*analysis.Analyzer{Analyzer},
	Run:        explain,
	ResultType: reflect.TypeFor[[]Explanation](),
}

// An Explanation is the contract of a function in words.
type Explanation struct {
	Path, Package string // the import path and the name
	Name          string // "Func" or "Type.Method"
	At            finding.Position
	Known         bool // it has a contract
	Rows          []summary.Row
}

func explain(pass *analysis.Pass) (any, error) {
	summaries := pass.ResultOf[Analyzer].(*Result).Summaries
	var list []Explanation
	for _, obj := range pass.TypesInfo.Defs {
		fn, ok := obj.(*types.Func)
		if !ok || summaries[fn] == nil {
			continue
		}
		e := Explanation{
			Path: pass.Pkg.Path(), Package: pass.Pkg.Name(), Name: model.FuncName(fn, pass.Pkg),
			At: finding.PositionOf(pass.Fset, fn.Pos()),
		}
		if c := summaries[fn].Contract; c != nil {
			e.Known, e.Rows = true, summary.Describe(fn.Signature(), c)
		}
		list = append(list, e)
	}
	slices.SortFunc(list, func(a, b Explanation) int { return cmp.Or(strings.Compare(a.Name, b.Name), a.At.Line-b.At.Line) })
	return list, nil
}
