package callgraph

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/trace"
)

// A search follows a value backwards through a package.
type search struct {
	*index
	r    *Resolver
	want types.Type // of the function or interface
	seen map[any]bool

	found []ssa.Value
	held  []trace.Callee
	made  []*types.TypeName // by the constructors of dependencies
	open  bool
	// fromHolder says that the value has come out of a field or a package-level variable.
	fromHolder bool
	// shallow makes it stop at calls, parameters and whatever else is no copy.
	shallow bool
}

func (r *Resolver) search(want types.Type) *search {
	return &search{index: r.index(), r: r, want: want, seen: make(map[any]bool)}
}

func (s *search) targets(method *types.Func) Targets {
	t := targets(s.found, method)
	t.Open = s.open || t.Open && (len(s.found) > 0 || len(s.held) == 0)
	t.Funcs = append(t.Funcs, s.held...)
	for _, name := range s.made {
		if callee, ok := methodOf(name.Type(), method); ok {
			t.add(callee)
		}
	}
	return t
}

func (s *search) isNew(key any) bool {
	defer func() { s.seen[key] = true }()
	return !s.seen[key]
}

func (s *search) values(values []ssa.Value) {
	for _, v := range values {
		s.value(v)
	}
}

// value adds the sources of v or, if it is a table, of its elements.
func (s *search) value(v ssa.Value) {
	if !s.isNew(v) {
		return
	}
	if elementOf(v.Type()) != v.Type() {
		s.assignedElements(v.Type())
	}
	if s.shallow && s.isSource(v) {
		s.found = append(s.found, v)
		return
	}
	switch v := v.(type) {
	case *ssa.Const, *ssa.MakeSlice:
	case *ssa.Function, *ssa.MakeClosure, *ssa.MakeInterface:
		s.found = append(s.found, v)
	case *ssa.Phi:
		s.values(v.Edges)
	case *ssa.ChangeType, *ssa.ChangeInterface, *ssa.Index, *ssa.Lookup, *ssa.Next, *ssa.Range:
		s.value(*v.(ssa.Instruction).Operands(nil)[0])
	case *ssa.Slice:
		s.table(v.X)
	case *ssa.MakeMap:
		for _, use := range *v.Referrers() {
			if update, ok := use.(*ssa.MapUpdate); ok {
				s.value(update.Value)
			}
		}
	case *ssa.UnOp:
		s.memory(trace.Loaded(v))
	case *ssa.Field:
		s.holder(v.X.Type().Underlying().(*types.Struct).Field(v.Field).Origin())
	case *ssa.Extract:
		if call, ok := v.Tuple.(*ssa.Call); ok {
			s.call(&call.Call, v.Index)
		} else if _, ranges := v.Tuple.(*ssa.Next); ranges && v.Index == 1 {
			s.open = true // the key of a map
		} else {
			s.value(v.Tuple)
		}
	case *ssa.Call:
		s.call(&v.Call, 0)
	case *ssa.Parameter:
		s.parameter(v)
	default:
		s.open = true
	}
}

// isSource reports whether v is made where it stands, or comes from outside its function's package.
func (s *search) isSource(v ssa.Value) bool {
	switch v := v.(type) {
	case *ssa.Alloc, *ssa.Parameter:
		return true
	case *ssa.Call:
		return !trace.IsBuiltin(&v.Call, "append")
	case *ssa.Extract:
		_, call := v.Tuple.(*ssa.Call)
		return call
	}
	global := trace.Global(v)
	return global != nil && global.Pkg() != s.r.pkg
}

// assignedElements adds what is put in a table after it is made.
// Copies of a table share their elements, so only the type says which it may be.
func (s *search) assignedElements(table types.Type) {
	for _, v := range s.elements {
		if types.Identical(elementOf(v.Type()), elementOf(table)) {
			s.value(v)
		}
	}
}

// table adds the elements of a slice or of a pointer to an array.
func (s *search) table(v ssa.Value) {
	if _, ok := v.Type().Underlying().(*types.Pointer); ok {
		s.assignedElements(trace.Pointee(v))
		s.memory(v)
	} else {
		s.value(v)
	}
}

// memory adds what is stored at addr.
func (s *search) memory(addr ssa.Value) {
	switch addr := trace.Cell(addr).(type) {
	case *ssa.Alloc:
		s.variable(addr)
	case *ssa.IndexAddr:
		s.table(addr.X)
	default:
		s.holder(holderAt(addr))
	}
}

func (s *search) variable(cell *ssa.Alloc) {
	if !s.isNew(cell) {
		return
	}
	for use := range trace.Uses(cell) {
		switch use := use.(type) {
		case *ssa.UnOp, *ssa.IndexAddr:
		case *ssa.FieldAddr:
			if !slices.Contains(s.found, ssa.Value(cell)) {
				s.found = append(s.found, cell) // a struct that is put together here
			}
		case *ssa.Slice:
			stores, _ := trace.Literal(use)
			for _, store := range stores {
				s.value(store.Val)
			}
		case *ssa.Store:
			if trace.Cell(use.Addr) == cell {
				s.value(use.Val)
			} else {
				s.open = true
			}
		default:
			s.open = true
		}
	}
}

// holder adds what is stored in a field or a package-level variable.
func (s *search) holder(obj types.Object) {
	if obj == nil || obj.Exported() && (!s.shallow || s.stored[obj] == nil) || s.addressed[obj] {
		s.open = true
	}
	if obj == nil || !s.isNew(obj) {
		return
	}
	if obj.Pkg() != s.r.pkg {
		s.imported(obj, 0)
	}
	defer func(was bool) { s.fromHolder = was }(s.fromHolder)
	s.fromHolder = true
	s.values(s.stored[obj])
}

func (s *search) call(call *ssa.CallCommon, result int) {
	if trace.IsBuiltin(call, "append") {
		s.values(call.Args)
	} else if fn := call.StaticCallee(); fn != nil {
		s.result(trace.CalleeOf(fn), result)
	} else {
		s.open = true
	}
}

// result adds what callee returns as its result i.
func (s *search) result(callee trace.Callee, i int) {
	fn := s.bodies[callee]
	switch {
	case fn == nil && callee.Func != nil:
		s.imported(callee.Func, i)
		if types.IsInterface(s.want) {
			s.made = append(s.made, s.r.deps.Makes(callee.Func, i)...)
		}
		return
	case fn == nil:
		s.open = true
		return
	}
	for _, block := range fn.Blocks {
		if ret, ok := block.Instrs[len(block.Instrs)-1].(*ssa.Return); ok {
			s.value(ret.Results[i])
		}
	}
}

// imported adds the functions that a dependency's variable holds, or that its function returns.
func (s *search) imported(by types.Object, result int) {
	sig, ok := s.want.Underlying().(*types.Signature)
	callee := trace.Callee{Held: trace.Held{By: by, Result: result, Sig: sig}}
	some, all := false, false
	if ok {
		some, all = s.r.deps.Provides(callee)
	}
	if some && s.isNew(callee) {
		s.held = append(s.held, callee)
	}
	s.open = s.open || !all
}

// parameter adds what the package's callers pass for p.
func (s *search) parameter(p *ssa.Parameter) {
	callee := trace.CalleeOf(p.Parent())
	if _, callback := p.Type().Underlying().(*types.Signature); callback && !s.fromHolder {
		s.open = true // each caller is given the outcomes of the one that it passes
		return
	}
	fn := callee.Func
	if fn == nil || fn.Exported() || s.indirect[callee] || fn.Signature().Recv() != nil && s.invoked[fn.Name()] {
		s.open = true
	}
	s.values(s.r.Arguments(p))
}
