package callgraph

import (
	"go/types"
	"iter"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/trace"
)

// Sources returns what v, or each of its elements, is a copy of: a call's result, a parameter,
// a conversion to an interface, or the cell of a struct. It reports whether those are all.
// Fields and package-level variables are followed if they can hold code or a part of a set-up.
func (r *Resolver) Sources(v ssa.Value) ([]ssa.Value, bool) {
	if r.index == nil {
		return nil, false
	}
	s := r.search(v.Type())
	s.shallow = true
	s.value(v)
	return s.found, !s.open
}

// Stored returns what the package assigns to one of its variables.
func (r *Resolver) Stored(v *types.Var) []ssa.Value {
	if r.index == nil {
		return nil
	}
	return r.index().stored[v]
}

// Arguments returns what the package's callers pass for p.
func (r *Resolver) Arguments(p *ssa.Parameter) []ssa.Value {
	var args []ssa.Value
	callee, i := trace.CalleeOf(p.Parent()), slices.Index(p.Parent().Params, p)
	for _, call := range r.index().calls[callee] {
		if arg := trace.Arg(call, callee.Signature(), i); arg != nil {
			args = append(args, arg)
		}
	}
	return args
}

// Conversions returns one conversion of each type that the package puts in each named interface.
func (r *Resolver) Conversions() []*ssa.MakeInterface {
	if r.index == nil {
		return nil
	}
	return r.index().conversions
}

// References yields the functions that fn names or may call, each with the instruction that does.
func (r *Resolver) References(fn *ssa.Function) iter.Seq2[ssa.Instruction, trace.Callee] {
	return func(yield func(ssa.Instruction, trace.Callee) bool) {
		var callees []trace.Callee
		var operands []*ssa.Value
		for _, block := range fn.Blocks {
			for _, instr := range block.Instrs {
				callees, operands = callees[:0], instr.Operands(operands[:0])
				_, calls := instr.(ssa.CallInstruction)
				for _, operand := range operands {
					if other, ok := (*operand).(*ssa.Function); ok {
						callees = append(callees, trace.CalleeOf(other))
					} else if calls && isFunc(*operand) {
						callees = append(callees, r.Func(*operand).Funcs...)
					}
				}
				if call, ok := instr.(ssa.CallInstruction); ok && call.Common().IsInvoke() {
					targets := r.Call(call.Common())
					if callees = append(callees, targets.Funcs...); targets.Open {
						callees = append(callees, trace.Callee{Func: call.Common().Method.Origin()})
					}
				}
				for _, callee := range callees {
					if !yield(instr, callee) {
						return
					}
				}
			}
		}
	}
}

func isFunc(v ssa.Value) bool {
	if v == nil {
		return false
	}
	_, ok := v.Type().Underlying().(*types.Signature)
	return ok
}
