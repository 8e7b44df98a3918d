package trace

import (
	"go/token"
	"go/types"

	"golang.org/x/tools/go/ssa"
)

// A Place is a variable, or one field of all the structs of a type.
// The elements of a slice or map lie in the place that holds it.
type Place struct {
	Variable ssa.Value // an *ssa.Alloc or *ssa.Global
	Field    *types.Var
}

// placeOf returns the place that addr, a pointer or a map, leads into.
func placeOf(addr ssa.Value) (Place, bool) {
	switch addr := Cell(addr).(type) {
	case *ssa.Alloc, *ssa.Global:
		return Place{Variable: addr}, true
	case *ssa.FieldAddr:
		field := Field(addr)
		return Place{Field: field}, field != nil
	case *ssa.IndexAddr:
		return placeOf(addr.X)
	case *ssa.UnOp:
		if addr.Op == token.MUL {
			return placeOf(addr.X)
		}
	}
	return Place{}, false
}

// Written returns the places that instr may change. A call is taken to change
// only those that it is given by address, and maps.
func Written(instr ssa.Instruction) []Place {
	var targets []ssa.Value
	switch instr := instr.(type) {
	case *ssa.Store:
		targets = append(targets, instr.Addr)
	case *ssa.MapUpdate:
		targets = append(targets, instr.Map)
	case *ssa.Call:
		for _, arg := range instr.Call.Args {
			_, isMap := arg.Type().Underlying().(*types.Map)
			if isMap && !IsBuiltin(&instr.Call, "len") || Loaded(arg) == nil {
				targets = append(targets, arg)
			}
		}
	}
	var places []Place
	for _, target := range targets {
		if place, ok := placeOf(target); ok {
			places = append(places, place)
		}
	}
	return places
}

// Read returns the places that v is computed from, also by way of variables
// that are assigned once. It does not look at or behind the values to skip.
func Read(v ssa.Value, skip func(ssa.Value) bool) []Place {
	var places []Place
	seen := make(map[ssa.Value]bool)
	var visit func(v ssa.Value)
	visit = func(v ssa.Value) {
		if v == nil || seen[v] || skip(v) {
			return
		}
		seen[v] = true
		switch v := Cell(v).(type) {
		case *ssa.Alloc, *ssa.Global, *ssa.FieldAddr:
			if place, ok := placeOf(v); ok {
				places = append(places, place)
			}
			if cell, ok := v.(*ssa.Alloc); ok {
				visit(onlyValue(cell))
			}
		case ssa.Instruction:
			for _, operand := range v.Operands(nil) {
				visit(*operand)
			}
		}
	}
	visit(v)
	return places
}

// onlyValue returns the one value that is stored in cell, or nil. It gives up on
// a variable with many uses, such as the receiver of a long function.
func onlyValue(cell *ssa.Alloc) ssa.Value {
	const maxUses = 16
	var value ssa.Value
	n := 0
	for use := range Uses(cell) {
		store, ok := use.(*ssa.Store)
		if n++; n > maxUses || ok && value != nil {
			return nil
		}
		if ok {
			value = store.Val
		}
	}
	return value
}
