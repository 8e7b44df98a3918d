package workqueue

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/effect"
	"github.com/reconcilelint/reconcilelint/internal/model"
	"github.com/reconcilelint/reconcilelint/internal/plan"
	"github.com/reconcilelint/reconcilelint/internal/trace"
)

// keyEscapes reports whether the key from get goes where Done or Forget may be called unseen.
func (c *checker) keyEscapes(get *plan.Call) bool {
	if get.Register() == nil || get.Result(0) == nil {
		return true
	}
	escapes := false
	trace.Flow(get.Register(), func(use ssa.Instruction, key ssa.Value) {
		switch use := use.(type) {
		case *ssa.Store:
			slice := trace.Fills(use)
			escapes = escapes || slice == nil || !trace.IsVarargs(slice) || isAppended(slice)
		case *ssa.Send, *ssa.Select, *ssa.Return:
			escapes = true
		case *ssa.MapUpdate:
			escapes = escapes || use.Value == key
		case *ssa.Go:
			escapes = escapes || c.mayRelease(use, get) || c.Calls.Call(&use.Call).Open
		case ssa.CallInstruction:
			escapes = escapes || c.mayRelease(use, get)
		}
	})
	return escapes
}

// mayRelease reports whether call may release the key in a way that the paths do not show.
func (c *checker) mayRelease(call ssa.CallInstruction, get *plan.Call) bool {
	if !c.Includes(call.Parent()) { // in a goroutine or callback
		return c.Effects.Call(call).Queue&(effect.Done|effect.Forget) != 0
	}
	s := c.Call(call)
	if s.Role != model.Unknown || !c.Calls.Call(s.CallCommon).Open || len(get.Operands) == 0 {
		return false
	}
	// An unknown function is a handler, unless it is also given the queue or the handler's error.
	return slices.ContainsFunc(s.Args, func(arg ssa.Value) bool {
		return types.Identical(arg.Type(), get.Operands[0].Type()) || c.Layout(arg.Type()).IsError()
	})
}

func isAppended(varargs *ssa.Slice) bool {
	call, ok := (*varargs.Referrers())[0].(*ssa.Call)
	return ok && trace.IsBuiltin(&call.Call, "append")
}
