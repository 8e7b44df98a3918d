package apierror

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/model"
	"github.com/reconcilelint/reconcilelint/internal/trace"
)

// isDefensive reports whether arm guards against a nil that its call is not seen to give:
//
//	vm, err := find(name)
//	if err != nil { return err }
//	if vm == nil || vm.Spec == nil { ... }
func (c *checker) isDefensive(arm *ssa.BasicBlock) bool {
	test, ok := trace.Condition(arm.Idom()).(*ssa.BinOp)
	if !ok || test.Op != token.EQL || !isNil(test.Y) || model.IsError(test.X.Type()) || arm.Idom().Succs[0] != arm {
		return false
	}
	made := c.callOf(justStored(test.X))
	if made == nil || made.IsBuiltin() {
		return false
	}
	if !returnsError(made) {
		// An encoder has no "not found" to tell of.
		return types.Identical(test.X.Type(), types.NewSlice(types.Typ[types.Byte]))
	}
	return !succeedsWithNil(made.StaticCallee())
}

// justStored returns what its block has put in the field that v is read from, or else v.
func justStored(v ssa.Value) ssa.Value {
	if field := trace.Field(trace.Loaded(v)); field != nil {
		for _, instr := range slices.Backward(v.(ssa.Instruction).Block().Instrs) {
			if store, ok := instr.(*ssa.Store); ok && trace.Field(store.Addr) == field {
				return store.Val
			}
		}
	}
	return v
}

// succeedsWithNil reports whether fn, which may be nil or of another package, is seen to "return nil, nil".
func succeedsWithNil(fn *ssa.Function) bool {
	return fn != nil && slices.ContainsFunc(fn.Blocks, func(b *ssa.BasicBlock) bool {
		ret, ok := b.Instrs[len(b.Instrs)-1].(*ssa.Return)
		return ok && returnsOnlyNil(ret)
	})
}
