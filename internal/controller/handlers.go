package controller

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/check/apierror"
	"github.com/reconcilelint/reconcilelint/internal/model"
	"github.com/reconcilelint/reconcilelint/internal/plan"
	"github.com/reconcilelint/reconcilelint/internal/trace"
)

// RetriedOnly keeps the swallowed errors of the functions whose returns decide
// a retry. A helper that returns only an error is as often best effort as wrong.
func RetriedOnly(pkg *plan.Package, funcs []*ssa.Function, swallows []apierror.Swallow) []apierror.Swallow {
	var handlers map[trace.Callee]bool
	return slices.DeleteFunc(swallows, func(s apierror.Swallow) bool {
		callee := trace.CalleeOf(s.Func)
		if s.HasResult || callee.Func != nil && model.IsKeyedReconcile(callee.Func) {
			return false
		}
		if handlers == nil {
			handlers = finder{pkg}.handlers(funcs)
		}
		return !handlers[callee]
	})
}

// handlers returns the functions that the package's workqueue workers call,
// by name or through a field.
func (f finder) handlers(funcs []*ssa.Function) map[trace.Callee]bool {
	handlers := make(map[trace.Callee]bool)
	var calls []*ssa.CallCommon
	for _, fn := range funcs {
		if fn.Parent() != nil {
			continue
		}
		worker, first := false, len(calls)
		trace.Instructions(fn, func(instr ssa.Instruction) {
			switch instr := instr.(type) {
			case *ssa.Call:
				worker = worker || f.Effects.Known.API(&instr.Call).Role == model.QueueGet
				calls = append(calls, &instr.Call)
			}
		})
		if !worker {
			calls = calls[:first]
		}
	}
	for _, call := range calls {
		for _, callee := range f.Calls.Call(call).Funcs {
			handlers[callee] = true
		}
	}
	return handlers
}
