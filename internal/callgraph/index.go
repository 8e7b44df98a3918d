package callgraph

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"
	"golang.org/x/tools/go/types/typeutil"

	"github.com/reconcilelint/reconcilelint/internal/model"
	"github.com/reconcilelint/reconcilelint/internal/trace"
)

// An index is where a package puts its functions and interfaces.
type index struct {
	bodies      map[trace.Callee]*ssa.Function
	stored      map[types.Object][]ssa.Value // in each field and package-level variable
	elements    []ssa.Value                  // stored in a slice or map that is no literal
	calls       map[trace.Callee][]*ssa.CallCommon
	conversions []*ssa.MakeInterface // one for each pair of types
	converted   typeutil.Map         // the interfaces among them, for each concrete type

	// These get values from places that are not recorded.
	addressed map[types.Object]bool // its address is taken
	indirect  map[trace.Callee]bool // it is used as a value
	invoked   map[string]bool       // a method of this name is called through an interface
	asserted  map[types.Object]bool // a type assertion makes one
}

func newIndex(funcs []*ssa.Function) *index {
	x := &index{
		bodies:    make(map[trace.Callee]*ssa.Function),
		stored:    make(map[types.Object][]ssa.Value),
		calls:     make(map[trace.Callee][]*ssa.CallCommon),
		addressed: make(map[types.Object]bool),
		indirect:  make(map[trace.Callee]bool),
		invoked:   make(map[string]bool),
		asserted:  make(map[types.Object]bool),
	}
	var operands []*ssa.Value
	for _, fn := range funcs {
		if trace.InTest(fn) {
			continue
		}
		x.bodies[trace.CalleeOf(fn)] = fn
		for _, block := range fn.Blocks {
			for _, instr := range block.Instrs {
				x.add(instr)
				operands = instr.Operands(operands[:0])
				for _, operand := range operands {
					x.addUse(instr, operand)
				}
			}
		}
	}
	return x
}

func (x *index) add(instr ssa.Instruction) {
	switch instr := instr.(type) {
	case *ssa.Store:
		if !canHoldCode(instr.Val.Type()) {
			break
		}
		if holder := holderAt(instr.Addr); holder != nil {
			x.stored[holder] = append(x.stored[holder], instr.Val)
		} else if _, ok := instr.Addr.(*ssa.IndexAddr); ok && trace.Fills(instr) == nil {
			x.elements = append(x.elements, instr.Val)
		}
	case *ssa.MapUpdate:
		if _, literal := instr.Map.(*ssa.MakeMap); !literal && canHoldCode(instr.Value.Type()) {
			x.elements = append(x.elements, instr.Value)
		}
	case *ssa.MakeInterface:
		to, _ := x.converted.At(instr.X.Type()).([]types.Type)
		if _, named := types.Unalias(instr.Type()).(*types.Named); named && !slices.Contains(to, instr.Type()) {
			x.converted.Set(instr.X.Type(), append(to, instr.Type()))
			x.conversions = append(x.conversions, instr)
		}
	case *ssa.TypeAssert:
		// A method value checks its interface for nil by asserting the same type.
		if named, ok := types.Unalias(instr.AssertedType).(*types.Named); ok && !types.Identical(named, instr.X.Type()) {
			x.asserted[named.Obj()] = true
		}
	case ssa.CallInstruction:
		if call := instr.Common(); call.IsInvoke() {
			x.invoked[call.Method.Name()] = true
		} else if fn := call.StaticCallee(); fn != nil {
			x.calls[trace.CalleeOf(fn)] = append(x.calls[trace.CalleeOf(fn)], call)
		} else if cell, ok := trace.Cell(trace.Loaded(call.Value)).(*ssa.Alloc); ok {
			if callee, ok := calleeOf(trace.OnlyValue(cell), nil); ok { // f := func(...) {...}; f(...)
				x.calls[callee] = append(x.calls[callee], call)
			}
		}
	}
}

func (x *index) addUse(instr ssa.Instruction, operand *ssa.Value) {
	switch v := (*operand).(type) {
	case *ssa.Function:
		if call, ok := instr.(ssa.CallInstruction); !ok || operand != &call.Common().Value {
			x.indirect[trace.CalleeOf(v)] = true
		}
	case *ssa.FieldAddr, *ssa.Global:
		store, _ := instr.(*ssa.Store)
		if _, load := instr.(*ssa.UnOp); !load && (store == nil || store.Val == v) && canHoldCode(trace.Pointee(v)) {
			x.addressed[holderAt(v)] = true
		}
	}
}

// holderAt returns the field or package-level variable at addr, or nil.
func holderAt(addr ssa.Value) types.Object {
	if field := trace.Field(addr); field != nil {
		return field.Origin()
	}
	if global, ok := addr.(*ssa.Global); ok {
		return global.Object()
	}
	return nil
}

// canHoldCode reports whether t is a function, an interface or a part of a set-up, or a table of them.
func canHoldCode(t types.Type) bool {
	switch elementOf(t).Underlying().(type) {
	case *types.Signature, *types.Interface:
		return true
	}
	return model.PartOf(elementOf(t)) != model.NoPart && model.ObjectName(elementOf(t)) == ""
}

// elementOf returns what is at the bottom of the slices, arrays and maps of t.
func elementOf(t types.Type) types.Type {
	for range 4 { // a type may be made of itself
		switch u := t.Underlying().(type) {
		case *types.Slice:
			t = u.Elem()
		case *types.Array:
			t = u.Elem()
		case *types.Map:
			t = u.Elem()
		}
	}
	return t
}
