package requeue

import (
	"go/token"
	"go/types"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/model"
	"github.com/reconcilelint/reconcilelint/internal/plan"
	"github.com/reconcilelint/reconcilelint/internal/summary"
	"github.com/reconcilelint/reconcilelint/internal/trace"
)

// An IgnoredPair is a requeue beside an error that no caller in the package rescues.
type IgnoredPair struct {
	Pair
	// Entry says that controller-runtime calls the function that makes the pair.
	Entry bool
	// Direct says that, as far as can be told, nothing else does.
	Direct bool
	// Dropped says that the requeue never leaves the package: a caller drops it first.
	Dropped bool
}

// IgnoredPairs leaves out the pairs whose callers all clear the error and keep
// the requeue, and those with a sentinel that does not reach controller-runtime.
func (f *Faults) IgnoredPairs(pkg *plan.Package, funcs []*ssa.Function, recursive func(*ssa.Function, trace.Callee) bool) []IgnoredPair {
	if len(f.Pairs) == 0 {
		return nil
	}
	called := make(map[trace.Callee]bool)
	for _, call := range f.calls {
		// A function that calls itself is no less an entry point.
		called[call.to] = called[call.to] || !recursive(call.from, call.to)
	}
	adapted, invoked := indirectCalls(pkg, funcs)
	isEntry := func(fn *ssa.Function) bool {
		callee := trace.CalleeOf(fn)
		return adapted[callee] || callee.Func != nil && model.IsReconcile(callee.Func) && !called[callee]
	}

	ignored := make(map[summary.PairKey]bool)
	for _, key := range f.ignored {
		ignored[key] = true
	}
	leaves := make(map[summary.PairKey]bool)
	for _, fn := range funcs {
		if contract := pkg.Contract(trace.CalleeOf(fn)); contract != nil && (!called[trace.CalleeOf(fn)] || isEntry(fn)) {
			for _, key := range contract.Pairs() {
				leaves[key] = true
			}
		}
	}

	var pairs []IgnoredPair
	index := make(map[token.Pos]int)
	for _, p := range f.Pairs {
		callee := trace.CalleeOf(p.Func)
		pair := IgnoredPair{Pair: p, Entry: isEntry(p.Func), Dropped: !leaves[p.PairKey]}
		pair.Direct = pair.Entry && !called[callee] && (adapted[callee] || model.TakesRequest(p.Func.Signature) && !invoked)
		if p.Kind == summary.SentinelPair && !pair.Entry || pair.Dropped && !ignored[p.PairKey] {
			continue
		}
		// One place gives one finding: the surest.
		if i, ok := index[p.Pos]; !ok {
			index[p.Pos] = len(pairs)
			pairs = append(pairs, pair)
		} else if p.Kind > pairs[i].Kind {
			pairs[i] = pair
		}
	}
	return pairs
}

// indirectCalls returns the functions that are converted to a reconcile.Func,
// and whether the package calls a reconciler through an interface.
func indirectCalls(pkg *plan.Package, funcs []*ssa.Function) (adapted map[trace.Callee]bool, invoked bool) {
	adapted = make(map[trace.Callee]bool)
	for _, fn := range funcs {
		for _, block := range fn.Blocks {
			for _, instr := range block.Instrs {
				switch instr := instr.(type) {
				case *ssa.ChangeType:
					if model.IsReconcileFunc(instr.Type()) {
						for _, callee := range pkg.Calls.Func(instr.X).Funcs {
							adapted[callee] = true
						}
					}
				case *ssa.Call:
					invoked = invoked || instr.Call.IsInvoke() && isRequestReconcile(instr.Call.Method)
				}
			}
		}
	}
	return adapted, invoked
}

func isRequestReconcile(fn *types.Func) bool {
	return model.IsReconcile(fn) && model.TakesRequest(fn.Signature())
}
