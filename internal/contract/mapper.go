package contract

import (
	"reflect"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/passes/inspect"
	"golang.org/x/tools/go/ast/inspector"
	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/condition"
	"github.com/reconcilelint/reconcilelint/internal/controller"
	"github.com/reconcilelint/reconcilelint/internal/finding"
	"github.com/reconcilelint/reconcilelint/internal/model"
	"github.com/reconcilelint/reconcilelint/internal/trace"
)

// Mapper is a pass whose result is the package's *controller.View, with the exits of its functions.
var Mapper = &analysis.Analyzer{
	Name:       "reconcilemap",
	Doc:        "describe a package's controllers, and where its functions stop",
	Requires:   []*analysis.Analyzer{Analyzer, inspect.Analyzer},
	Run:        mapPackage,
	ResultType: reflect.TypeFor[*controller.View](),
}

func mapPackage(pass *analysis.Pass) (any, error) {
	r := pass.ResultOf[Analyzer].(*Result)
	if r.View == nil {
		return new(controller.View), nil
	}
	c, view := r.checker, *r.View
	view.Exits = make(map[string][]controller.Exit)
	conditions := conditionsOf(pass)
	for _, fn := range c.funcs {
		id := trace.CalleeOf(fn).ID()
		for _, stop := range c.walked[fn].endings.Stops {
			at := finding.PositionOf(pass.Fset, stop.Return.Pos())
			if !at.IsValid() || fn.Signature.Results().Len() == 0 {
				continue
			}
			view.Exits[id] = append(view.Exits[id], controller.Exit{
				At: at, When: conditions[at], Terminal: stop.Terminal,
				Wait: c.pkg.Effects.WaitAt(stop.Return, false), Through: c.tailCallees(stop.Return, conditions[at] != ""),
			})
		}
	}
	return &view, nil
}

func conditionsOf(pass *analysis.Pass) map[finding.Position]string {
	return condition.OfReturns(pass.Fset, pass.TypesInfo, pass.ResultOf[inspect.Analyzer].(*inspector.Inspector))
}

// tailCallees returns the functions whose ends are those of ret, as in "return r.sync(ctx, app)".
// After a call in an earlier block that holds only if ret has no condition of its own.
func (c *checker) tailCallees(ret *ssa.Return, conditional bool) []string {
	result := trace.Latest(ret.Results[0])
	if sources, complete := trace.Sources(result); complete && len(sources) == 1 {
		result = sources[0]
	}
	extract, ok := result.(*ssa.Extract)
	if !ok || !model.IsResult(result.Type()) || conditional && extract.Block() != ret.Block() {
		return nil
	}
	var ids []string
	if call, ok := extract.Tuple.(*ssa.Call); ok {
		for _, callee := range c.pkg.Calls.Call(&call.Call).All() {
			ids = append(ids, callee.ID())
		}
	}
	return ids
}
