package trace

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"
)

// Sources returns the values that v may be a copy of, looking through local
// variables, tables and structs. It reports false if the function does not
// show them all. A conversion to an interface is a source of its own.
func Sources(v ssa.Value) ([]ssa.Value, bool) { return Part(v) }

// Element selects any element of a slice, array or map in a call to [Part].
const Element = -1

// Deref selects what a pointer points to in a call to [Part].
const Deref = -2

// Part is like [Sources] for the part of v that path selects:
// a sequence of field indices, Element and Deref.
func Part(v ssa.Value, path ...int) ([]ssa.Value, bool) {
	s := search{seen: make(map[visit]bool), complete: true}
	s.value(v, path)
	return s.found, s.complete
}

type search struct {
	seen     map[visit]bool
	found    []ssa.Value
	complete bool
}

type visit struct {
	v    ssa.Value
	path [maxDepth]int
}

const maxDepth = 6

func (s *search) value(v ssa.Value, path []int) {
	if len(path) >= maxDepth {
		s.complete = false
		return
	}
	key := visit{v: v}
	key.path[copy(key.path[:], path)] = Deref - 1 // marks the end
	if s.seen[key] {
		return
	}
	s.seen[key] = true

	switch v := v.(type) {
	case *ssa.Const:
		if v.Value == nil {
			return
		}
	case *ssa.Phi:
		for _, edge := range v.Edges {
			s.value(edge, path)
		}
		return
	case *ssa.ChangeType:
		s.value(v.X, path)
		return
	case *ssa.ChangeInterface:
		s.value(v.X, path)
		return
	case *ssa.UnOp:
		if v.Op == token.MUL {
			s.memory(v.X, path)
			return
		}
	case *ssa.Field:
		s.value(v.X, prepend(v.Field, path))
		return
	case *ssa.Index:
		s.value(v.X, prepend(Element, path))
		return
	}
	if len(path) == 0 {
		s.found = append(s.found, v)
	} else {
		s.container(v, path)
	}
}

// container looks inside v, which is not a copy of anything.
func (s *search) container(v ssa.Value, path []int) {
	switch v := v.(type) {
	case *ssa.Alloc:
		s.memory(v, path[1:])
		return
	case *ssa.Slice:
		s.elements(v.X, path[1:])
		return
	case *ssa.Call:
		if IsBuiltin(&v.Call, "append") {
			for _, arg := range v.Call.Args {
				s.value(arg, path)
			}
			return
		}
	}
	s.complete = false
}

// elements looks at the elements of a slice or of a pointer to an array.
func (s *search) elements(x ssa.Value, path []int) {
	if _, ok := x.Type().Underlying().(*types.Pointer); ok {
		s.memory(x, prepend(Element, path))
	} else {
		s.value(x, prepend(Element, path))
	}
}

// memory looks at what is stored at addr.
func (s *search) memory(addr ssa.Value, path []int) {
	switch addr := Cell(addr).(type) {
	case *ssa.Alloc:
		s.stores(addr, path)
	case *ssa.FieldAddr:
		s.memory(addr.X, prepend(addr.Field, path))
	case *ssa.IndexAddr:
		s.elements(addr.X, path)
	default:
		s.value(addr, prepend(Deref, path))
	}
}

// stores looks at every write through addr.
func (s *search) stores(addr ssa.Value, path []int) {
	for use := range Uses(addr) {
		if !s.complete && len(path) > 0 {
			return // a receiver has a use for every call of a long function
		}
		switch use := use.(type) {
		case *ssa.Store:
			if Cell(use.Addr) == addr {
				s.value(use.Val, path)
			} else if len(path) == 0 {
				s.complete = false
			}
		case *ssa.FieldAddr:
			if len(path) > 0 && path[0] == use.Field {
				s.stores(use, path[1:])
			}
		case *ssa.IndexAddr:
			if len(path) > 0 {
				s.stores(use, path[1:])
			}
		case *ssa.UnOp:
		case *ssa.Slice:
			s.sliceStores(use, path)
		case *ssa.MakeInterface:
			// A literal handed on as an interface is still what it was made with.
		default:
			s.complete = false
		}
	}
}

// sliceStores gives up on a slice whose elements are not those of a literal:
// they are assigned through copies of the slice, which are not followed.
func (s *search) sliceStores(slice *ssa.Slice, path []int) {
	if _, ok := slice.X.(*ssa.Alloc); !ok || isMade(slice) && !isEmpty(slice) && len(path) > 0 {
		s.complete = false
	}
}

func isEmpty(slice *ssa.Slice) bool {
	high, ok := slice.High.(*ssa.Const)
	return ok && high.Int64() == 0
}

func prepend(step int, path []int) []int { return slices.Concat([]int{step}, path) }
