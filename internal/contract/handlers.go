package contract

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/flow"
	"github.com/reconcilelint/reconcilelint/internal/model"
	"github.com/reconcilelint/reconcilelint/internal/trace"
)

// retriedOnly keeps the swallowed errors of the functions whose returns decide
// a retry. A helper that returns only an error is as often best effort as wrong.
func (c *checker) retriedOnly(funcs []*ssa.Function) []flow.Swallow {
	var handlers map[trace.Callee]bool
	return slices.DeleteFunc(c.result.Swallows, func(s flow.Swallow) bool {
		callee := trace.CalleeOf(s.Func)
		if s.HasResult || callee.Func != nil && model.IsKeyedReconcile(callee.Func) {
			return false
		}
		if handlers == nil {
			handlers = c.handlers(funcs)
		}
		return !handlers[callee]
	})
}

// handlers returns the functions that the package's workqueue workers call,
// by name or through a field.
func (c *checker) handlers(funcs []*ssa.Function) map[trace.Callee]bool {
	handlers := make(map[trace.Callee]bool)
	stored := make(map[*types.Var][]trace.Callee) // by field
	var calls []*ssa.CallCommon
	for _, fn := range funcs {
		if fn.Parent() != nil {
			continue
		}
		worker, first := false, len(calls)
		trace.Instructions(fn, func(instr ssa.Instruction) {
			switch instr := instr.(type) {
			case *ssa.Call:
				worker = worker || c.flow.Effects.Known.API(&instr.Call).Role == model.QueueGet
				calls = append(calls, &instr.Call)
			case *ssa.Store:
				if _, closure := instr.Val.(*ssa.MakeClosure); closure && trace.Field(instr.Addr) != nil {
					stored[trace.Field(instr.Addr)] = append(stored[trace.Field(instr.Addr)], trace.Functions(instr.Val)...)
				}
			}
		})
		if !worker {
			calls = calls[:first]
		}
	}
	for _, call := range calls {
		for _, callee := range slices.Concat(trace.Callees(call), stored[trace.Field(trace.Loaded(call.Value))]) {
			handlers[callee] = true
		}
	}
	return handlers
}
