package setup

import (
	"go/token"
	"go/types"
	"slices"
	"time"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/controller"
	"github.com/reconcilelint/reconcilelint/internal/model"
	"github.com/reconcilelint/reconcilelint/internal/trace"
)

// SyncPeriod returns how often the package has a manager's cache resync.
func (r *Reader) SyncPeriod() controller.Resync {
	if store := r.option(model.IsSyncPeriod); store != nil {
		return r.resync(store.Val, store.Pos())
	}
	return controller.Resync{}
}

// LimitsPasses reports whether the package gives passes a deadline.
func (r *Reader) LimitsPasses() bool { return r.option(model.IsPassTimeout) != nil }

// option returns the first store to a field that fits, or nil.
func (r *Reader) option(fits func(field *types.Var) bool) *ssa.Store {
	for _, fn := range r.funcs {
		for _, block := range fn.Blocks {
			for _, instr := range block.Instrs {
				if store, ok := instr.(*ssa.Store); ok && fits(trace.Field(store.Addr)) {
					return store
				}
			}
		}
	}
	return nil
}

// resync returns the resync whose period is v, or is what v points to. A period of zero means none.
// A flag counts with its default.
func (r *Reader) resync(v ssa.Value, pos token.Pos) controller.Resync {
	switch v := trace.Latest(v).(type) {
	case *ssa.Const:
		if v.Value == nil || v.Int64() == 0 {
			return controller.Resync{}
		}
		return controller.Resync{At: r.position(pos), Period: time.Duration(v.Int64())}
	case *ssa.UnOp:
		if v.Op == token.MUL && trace.Field(v.X) == nil {
			return r.resync(v.X, pos)
		}
	case *ssa.Call:
		if r.Effects.Known.API(&v.Call).Role == model.Pointer || takesAddress(&v.Call) {
			return r.resync(v.Call.Args[0], pos)
		}
		if model.IsDurationFlag(trace.Named(&v.Call)) {
			return r.resync(defaultOf(&v.Call), pos)
		}
	case *ssa.Alloc:
		if value := flagDefault(v); value != nil {
			return r.resync(value, pos)
		}
		if !slices.ContainsFunc(*v.Referrers(), isCall) && trace.StoredAt(v) != nil {
			return r.resync(trace.StoredAt(v), pos)
		}
	}
	return controller.Resync{At: r.position(pos)}
}

// takesAddress reports whether call has the signature of a project's own ptr.To.
func takesAddress(call *ssa.CallCommon) bool {
	results := call.Signature().Results()
	return len(call.Args) == 1 && results.Len() == 1 && types.Identical(results.At(0).Type(), types.NewPointer(call.Args[0].Type()))
}

// flagDefault returns the default in flag.DurationVar(variable, name, default, usage), or nil.
func flagDefault(variable ssa.Value) ssa.Value {
	if variable, ok := variable.(*ssa.Alloc); ok {
		for _, use := range *variable.Referrers() {
			if call, ok := use.(*ssa.Call); ok && model.IsDurationFlag(trace.Named(&call.Call)) {
				return defaultOf(&call.Call)
			}
		}
	}
	return nil
}

func defaultOf(flag *ssa.CallCommon) ssa.Value { return flag.Args[len(flag.Args)-2] }

func isCall(instr ssa.Instruction) bool {
	_, ok := instr.(ssa.CallInstruction)
	return ok
}
