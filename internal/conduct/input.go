package conduct

import (
	"cmp"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/model"
	"github.com/reconcilelint/reconcilelint/internal/trace"
)

// An Input is something that a value is computed from. For db.Status.Phase it has
// the kind of db, the Field "Status" and the Leaf "Phase".
type Input struct {
	Class       Class
	Kind        string // as by model.ObjectName
	Param       int    // or the function's parameter, counted from 1
	Field, Leaf string
}

// A Class is a sort of Input.
type Class uint8

const (
	Data          Class = iota // a part of an object or of a parameter
	OwnerRef                   // a reference to one as an owner
	ControllerRef              // or as the controller
	request
	clock
	deadline // a context or a timer that ends by itself
	ticker
)

func (in Input) fields() []string {
	return slices.Compact(slices.DeleteFunc([]string{in.Field, in.Leaf}, func(f string) bool { return f == "" }))
}

func (in Input) isStatus() bool { return in.Field == "Status" }

// whole returns the object or the parameter that in is a part of.
func (in Input) whole() Input { return Input{Kind: in.Kind, Param: in.Param} }

func has(inputs []Input, class Class) bool {
	return slices.ContainsFunc(inputs, func(in Input) bool { return in.Class == class })
}

// inputs returns what the given fields of v are computed from, whatever the path.
func (f *function) inputs(v ssa.Value, fields ...string) []Input {
	s := slicer{function: f, seen: make(map[slice]bool)}
	s.value(v, fields)
	return s.found
}

// only returns the one whole object among inputs, or the zero Input.
func only(inputs []Input) Input {
	if len(inputs) != 1 || inputs[0].Class != Data || inputs[0].Field != "" {
		return Input{}
	}
	return inputs[0]
}

// bind returns what the input of a callee is at the call.
func (f *function) bind(in Input, call *ssa.CallCommon, callee trace.Callee) []Input {
	if in.Param == 0 {
		return []Input{in}
	}
	s := slicer{function: f, seen: make(map[slice]bool)}
	s.argument(in, call, callee, nil)
	return s.found
}

// A slicer follows one value backwards.
type slicer struct {
	*function
	seen  map[slice]bool
	found []Input
}

type slice struct {
	value ssa.Value
	field string
}

func (s *slicer) add(in Input, fields []string) {
	if len(fields) > 0 {
		in.Field, in.Leaf = cmp.Or(in.Field, fields[0]), fields[len(fields)-1]
	}
	if !slices.Contains(s.found, in) {
		s.found = append(s.found, in)
	}
}

func within(field *types.Var, fields []string) []string {
	if field == nil || field.Name() == "ObjectMeta" {
		return fields
	}
	return append([]string{field.Name()}, fields...)
}

func (s *slicer) value(v ssa.Value, fields []string) {
	const maxValues = 400
	key := slice{value: v}
	if len(fields) > 0 {
		key.field = fields[0]
	}
	if _, constant := v.(*ssa.Const); v == nil || constant || s.seen[key] || len(s.seen) > maxValues || s.Layout(v.Type()).IsError() {
		return
	}
	s.seen[key] = true
	if kind := s.kindOf(v.Type()); kind != "" {
		s.add(Input{Kind: kind}, fields)
		return
	}
	switch v := trace.Cell(v).(type) {
	case *ssa.Parameter:
		if model.IsRequest(v.Type()) {
			s.add(Input{Class: request}, fields)
		} else if v.Parent() == s.fn && !model.IsContext(v.Type()) {
			s.add(Input{Param: slices.Index(s.fn.Params, v) + 1}, fields)
		}
	case *ssa.FieldAddr:
		s.value(v.X, within(trace.Field(v), fields))
	case *ssa.Field:
		s.value(v.X, within(v.X.Type().Underlying().(*types.Struct).Field(v.Field), fields))
	case *ssa.UnOp:
		// The fields of a struct may have been assigned since.
		if _, whole := v.Type().Underlying().(*types.Struct); !whole && trace.Latest(v) != v {
			s.value(trace.Latest(v), fields)
		} else {
			s.value(v.X, fields)
		}
	case *ssa.Alloc:
		s.stores(v, fields)
	case *ssa.Call:
		s.result(&v.Call, 0, fields)
	case *ssa.Extract:
		if call, ok := v.Tuple.(*ssa.Call); ok {
			s.result(&call.Call, v.Index, fields)
		} else {
			s.value(v.Tuple, fields)
		}
	case *ssa.Lookup, *ssa.Index, *ssa.IndexAddr:
		s.value(*v.(ssa.Instruction).Operands(nil)[0], fields)
	case ssa.Instruction:
		for _, operand := range v.Operands(nil) {
			s.value(*operand, fields)
		}
	}
}

// stores follows what is put at addr, or in the given fields there.
func (s *slicer) stores(addr ssa.Value, fields []string) {
	if s.reference(addr) {
		return
	}
	for _, use := range s.writesTo(addr) {
		switch use := use.(type) {
		case *ssa.Store:
			s.value(use.Val, fields)
		case *ssa.IndexAddr:
			s.stores(use, fields)
		case *ssa.FieldAddr:
			if name := within(trace.Field(use), nil); len(name) == 0 || len(fields) == 0 {
				s.stores(use, fields)
			} else if name[0] == fields[0] {
				s.stores(use, fields[1:])
			}
		}
	}
}

// writesTo returns the stores at addr, and the addresses of its parts. A receiver has many other uses.
func (r *Reader) writesTo(addr ssa.Value) []ssa.Instruction {
	writes, ok := r.writes[addr]
	if !ok {
		for use := range trace.Uses(addr) {
			switch use := use.(type) {
			case *ssa.Store:
				if trace.Cell(use.Addr) == addr {
					writes = append(writes, use)
				}
			case *ssa.FieldAddr, *ssa.IndexAddr:
				writes = append(writes, use)
			}
		}
		r.writes[addr] = writes
	}
	return writes
}

// reference adds the owner of a metav1.OwnerReference{...} at addr, and reports whether there is one.
func (s *slicer) reference(addr ssa.Value) bool {
	if !model.IsOwnerReference(trace.Pointee(addr)) {
		return false
	}
	switch uid := trace.FieldValue(addr, "UID"); {
	case trace.FieldValue(addr, "Controller") != nil:
		s.refer(ControllerRef, cmp.Or(uid, trace.StoredAt(addr)))
	case uid != nil:
		s.refer(OwnerRef, uid)
	default:
		return false
	}
	return true
}

func (s *slicer) refer(class Class, owner ssa.Value) {
	outer := s.found
	s.found = nil
	s.value(owner, nil)
	ref := Input{Class: class}
	if len(s.found) == 1 {
		ref.Kind, ref.Param = s.found[0].Kind, s.found[0].Param
	}
	s.found = outer
	s.add(ref, nil)
}

func (s *slicer) result(call *ssa.CallCommon, i int, fields []string) {
	fn := trace.Named(call)
	switch {
	case fn == nil:
	case model.ReadsClock(fn):
		s.add(Input{Class: clock}, nil)
		return
	case model.SetsDeadline(fn):
		s.add(Input{Class: deadline}, nil)
		return
	case model.IsTicker(fn):
		s.add(Input{Class: ticker}, nil)
		return
	case s.Effects.Known.Func(fn).Role == model.NewControllerRef:
		s.refer(ControllerRef, call.Args[0])
		return
	case model.FieldReadBy(fn) == "ObjectMeta":
	case model.FieldReadBy(fn) != "":
		s.value(trace.Args(call)[0], append([]string{model.FieldReadBy(fn)}, fields...))
		return
	case call.IsInvoke() && model.IsConditionGetter(fn):
		s.value(call.Value, append([]string{"Status"}, fields...))
		return
	}
	if callee, result, ok := s.resultOf(call, i); ok {
		for _, in := range result.Inputs {
			s.argument(in, call, callee, fields)
		}
		return
	}
	wantsContext := model.IsContext(call.Signature().Results().At(i).Type())
	for _, arg := range trace.Args(call) {
		if wantsContext || !model.IsContext(arg.Type()) || fn != nil && fn.Name() == "Done" {
			s.value(arg, fields)
		}
	}
}

// argument adds the given fields of a callee's input.
func (s *slicer) argument(in Input, call *ssa.CallCommon, callee trace.Callee, fields []string) {
	switch {
	case in.Param == 0 && in.Class != Data:
		s.add(in, nil)
	case in.Param == 0:
		s.add(in, fields)
	case in.Class != Data:
		s.refer(in.Class, trace.Arg(call, callee.Signature(), in.Param-1))
	default:
		s.value(trace.Arg(call, callee.Signature(), in.Param-1), append(in.fields(), fields...))
	}
}

// resultOf returns what the story of the one function that call runs says of its result i.
func (r *Reader) resultOf(call *ssa.CallCommon, i int) (trace.Callee, Result, bool) {
	if callees := r.Calls.Call(call).Funcs; len(callees) == 1 {
		result, ok := r.Story(callees[0]).Results[i]
		return callees[0], result, ok
	}
	return trace.Callee{}, Result{}, false
}
