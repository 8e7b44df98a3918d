package trace

import (
	"go/token"
	"go/types"
	"iter"
	"slices"

	"golang.org/x/tools/go/ssa"
)

// Cell returns the variable that v was captured from, or else v.
func Cell(v ssa.Value) ssa.Value {
	for {
		outer := Binding(v)
		if outer == nil {
			return v
		}
		v = outer
	}
}

// Binding returns what the free variable v is bound to in the enclosing
// function, or nil if v is no free variable.
func Binding(v ssa.Value) ssa.Value {
	free, ok := v.(*ssa.FreeVar)
	if !ok || free.Parent().Referrers() == nil {
		return nil
	}
	for _, use := range *free.Parent().Referrers() {
		if closure, ok := use.(*ssa.MakeClosure); ok {
			return closure.Bindings[slices.Index(free.Parent().FreeVars, free)]
		}
	}
	return nil
}

// Uses yields the instructions that use addr, in its function
// and, in place of the closures that capture it, inside them.
func Uses(addr ssa.Value) iter.Seq[ssa.Instruction] {
	return func(yield func(ssa.Instruction) bool) { eachUse(addr, yield) }
}

func eachUse(addr ssa.Value, yield func(ssa.Instruction) bool) bool {
	for _, use := range *addr.Referrers() {
		if closure, ok := use.(*ssa.MakeClosure); ok && closure.Fn.(*ssa.Function).Parent() != nil {
			free := closure.Fn.(*ssa.Function).FreeVars[slices.Index(closure.Bindings, addr)]
			if !eachUse(free, yield) {
				return false
			}
		} else if !yield(use) {
			return false
		}
	}
	return true
}

// Loaded returns the address that v is read from, or nil.
func Loaded(v ssa.Value) ssa.Value {
	if load, ok := v.(*ssa.UnOp); ok && load.Op == token.MUL {
		return load.X
	}
	return nil
}

// Field returns the field that addr is the address of, or nil.
func Field(addr ssa.Value) *types.Var {
	if field, ok := addr.(*ssa.FieldAddr); ok {
		if s, ok := Pointee(field.X).Underlying().(*types.Struct); ok {
			return s.Field(field.Field)
		}
	}
	return nil
}

// Pointee returns the type that addr points to.
func Pointee(addr ssa.Value) types.Type {
	if ptr, ok := addr.Type().Underlying().(*types.Pointer); ok {
		return ptr.Elem()
	}
	return types.Typ[types.Invalid] // a type parameter
}

// Unbox strips conversions to interface types from v.
func Unbox(v ssa.Value) ssa.Value {
	for {
		switch conv := v.(type) {
		case *ssa.MakeInterface:
			v = conv.X
		case *ssa.ChangeInterface:
			v = conv.X
		default:
			return v
		}
	}
}

// IsBuiltin reports whether call is a call of the named built-in function.
func IsBuiltin(call *ssa.CallCommon, name string) bool {
	builtin, ok := call.Value.(*ssa.Builtin)
	return ok && builtin.Name() == name
}

// Global returns the package-level variable that v is read from, or nil.
func Global(v ssa.Value) *types.Var {
	global, _ := Loaded(v).(*ssa.Global)
	if global == nil {
		return nil
	}
	obj, _ := global.Object().(*types.Var)
	return obj
}

// Flow visits the instructions that use v or a copy of it,
// other than those that only copy or convert it within the function.
func Flow(v ssa.Value, visit func(use ssa.Instruction, as ssa.Value)) {
	seen := make(map[ssa.Value]bool)
	var follow func(v ssa.Value)
	follow = func(v ssa.Value) {
		if seen[v] || v.Referrers() == nil {
			return
		}
		seen[v] = true
		for _, use := range *v.Referrers() {
			switch use := use.(type) {
			case *ssa.Phi, *ssa.ChangeType, *ssa.ChangeInterface, *ssa.MakeInterface, *ssa.TypeAssert:
				follow(use.(ssa.Value))
			case *ssa.Extract:
				if use.Index == 0 {
					follow(use)
				}
			case *ssa.Store:
				cell, ok := Cell(use.Addr).(*ssa.Alloc)
				if !ok || use.Val != v {
					visit(use, v)
					continue
				}
				if seen[cell] {
					continue
				}
				seen[cell] = true
				for use := range Uses(cell) {
					switch use := use.(type) {
					case *ssa.UnOp:
						follow(use)
					case *ssa.Store:
						if Cell(use.Addr) != cell {
							visit(use, cell)
						}
					default:
						visit(use, cell)
					}
				}
			default:
				visit(use, v)
			}
		}
	}
	follow(v)
}

// VariableAt returns the variable that addr lies in, or nil.
func VariableAt(addr ssa.Value) *ssa.Alloc {
	for {
		field, ok := addr.(*ssa.FieldAddr)
		if !ok {
			variable, _ := Cell(addr).(*ssa.Alloc)
			return variable
		}
		addr = field.X
	}
}

// StoredAt returns the value of the first store through addr in its function, or nil.
func StoredAt(addr ssa.Value) ssa.Value {
	for _, use := range *addr.Referrers() {
		if store, ok := use.(*ssa.Store); ok && store.Addr == addr {
			return store.Val
		}
	}
	return nil
}

// FieldValue returns the first value that is stored in the named field of the struct at base, or nil.
func FieldValue(base ssa.Value, name string) ssa.Value {
	for _, use := range *base.Referrers() {
		if addr, ok := use.(*ssa.FieldAddr); ok && Field(addr) != nil && Field(addr).Name() == name && StoredAt(addr) != nil {
			return StoredAt(addr)
		}
	}
	return nil
}

// Latest returns the value that was last assigned to the variable which v is read from,
// if only one assignment can have been. Otherwise it returns v.
func Latest(v ssa.Value) ssa.Value {
	load, ok := v.(*ssa.UnOp)
	if !ok || load.Op != token.MUL {
		return v
	}
	block := load.Block()
	before := block.Instrs[:slices.Index(block.Instrs, ssa.Instruction(load))]
	for {
		for _, instr := range slices.Backward(before) {
			if store, ok := instr.(*ssa.Store); ok && store.Addr == load.X {
				return Latest(store.Val)
			}
		}
		if len(block.Preds) != 1 {
			return v
		}
		block = block.Preds[0]
		before = block.Instrs
	}
}
