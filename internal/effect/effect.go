package effect

import (
	"cmp"
	"go/constant"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/finding"
	"github.com/reconcilelint/reconcilelint/internal/model"
	"github.com/reconcilelint/reconcilelint/internal/trace"
)

// A Set is what a function or a call may do. Its lists are sorted.
type Set struct {
	Reads, Creates []Kind
	Owns           []Ownership
	Queue          QueueOps
	Writes         []Write // only of a function
}

// A Kind is the type of an API object. The zero Kind is unknown.
type Kind struct {
	Name  string // as by model.ObjectName
	Param int    // or the function's parameter that decides it, counted from 1
}

// An Ownership says that an object is given an owner.
type Ownership struct {
	Owner, Owned Kind
	At           finding.Position
}

// QueueOps is a set of operations on a workqueue.
type QueueOps uint8

const (
	Done QueueOps = 1 << iota
	Forget
	Add
	AddRateLimited
)

// Union returns the effects of a call that may run any of the given functions.
func Union(sets []Set) Set {
	var s Set
	for _, other := range sets {
		s.add(other, func(param int) []Kind { return []Kind{{Param: param}} })
		s.Writes = append(s.Writes, other.Writes...)
	}
	s.normalize()
	return s
}

// WithoutReceiver returns the effects s of a method as those of its method value.
func (s Set) WithoutReceiver() Set {
	var bound Set
	bound.add(s, func(param int) []Kind { return []Kind{{Param: param - 1}} })
	for _, write := range s.Writes {
		if write.Param > 1 {
			bound.Writes = append(bound.Writes, Write{write.Param - 1, write.Steps})
		}
	}
	return bound
}

// IsEmpty reports whether s holds no effect.
func (s Set) IsEmpty() bool { return s.Equal(Set{}) }

// Equal reports whether s and t hold the same effects.
func (s Set) Equal(t Set) bool {
	return slices.Equal(s.Reads, t.Reads) && slices.Equal(s.Creates, t.Creates) && len(s.Owns) == len(t.Owns) &&
		s.Queue == t.Queue && slices.Equal(s.Writes, t.Writes)
}

// Overlap reports whether one of a may be the same kind as one of b.
func Overlap(a, b []Kind) bool {
	return slices.ContainsFunc(a, func(x Kind) bool {
		return slices.ContainsFunc(b, func(y Kind) bool { return x.Name == y.Name || x.Name == "" || y.Name == "" })
	})
}

// A Finder finds the effects of the functions of one package.
type Finder struct {
	Known   trace.Known
	Aliases trace.Aliases
	Callee  func(trace.Callee) Set // the effects found so far
	// Callees and Functions return the targets in view. Callees also reports whether those are all.
	Callees   func(*ssa.CallCommon) ([]trace.Callee, bool)
	Functions func(ssa.Value) []trace.Callee
	HasBody   func(*types.Func) bool // whether Callee knows them
}

// Function returns the effects of fn and of the closures inside it.
func (f Finder) Function(fn *ssa.Function) Set {
	s := Set{Writes: f.paramWrites(fn)}
	trace.Instructions(fn, func(instr ssa.Instruction) {
		switch instr := instr.(type) {
		case ssa.CallInstruction:
			f.call(&s, fn, instr)
		case *ssa.MakeClosure: // a method value may be called by whoever gets it
			if callee := trace.CalleeOf(instr.Fn.(*ssa.Function)); callee.Func != nil {
				s.Queue |= queueOps(f.Known.Func(callee.Func).Role)
				s.add(f.Callee(callee), unbound)
			}
		}
	})
	s.normalize()
	return s
}

// Call returns the effects of one call, which may run the functions that it is given.
func (f Finder) Call(call ssa.CallInstruction) Set {
	var s Set
	f.call(&s, call.Parent(), call)
	given := append([]ssa.Value{call.Common().Value}, call.Common().Args...)
	for i, v := range given {
		if _, ok := v.Type().Underlying().(*types.Signature); ok {
			for _, callee := range f.Functions(v) {
				if i > 0 || callee.Literal != nil && trace.Encloses(call.Parent(), callee.Literal) {
					s.add(f.Callee(callee), unbound)
				}
			}
		}
	}
	s.normalize()
	return s
}

func (f Finder) call(s *Set, fn *ssa.Function, instr ssa.CallInstruction) {
	call := instr.Common()
	switch role := f.Known.API(call).Role; role {
	case model.Unknown:
		callees, _ := f.Callees(call)
		for _, callee := range callees {
			if callee.Literal == nil || !trace.Encloses(fn, callee.Literal) { // or it is counted already
				s.add(f.Callee(callee), func(param int) []Kind {
					return kindsOf(fn, trace.Arg(call, callee.Signature(), param-1))
				})
			}
		}
	case model.Read, model.ListerRead:
		s.Reads = append(s.Reads, subject(fn, call)...)
	case model.Create:
		s.Creates = append(s.Creates, subject(fn, call)...)
	case model.SetOwner:
		s.own(kindsOf(fn, call.Args[0]), kindsOf(fn, call.Args[1]), finding.PositionOf(fn.Prog.Fset, instr.Pos()))
	case model.NewOwnerRef:
		if made, ok := instr.(*ssa.Call); ok {
			s.own(kindsOf(fn, call.Args[0]), f.holders(fn, made), finding.PositionOf(fn.Prog.Fset, instr.Pos()))
		}
	case model.QueueAdd:
		if s.Queue |= Add; isRateLimited(call) {
			s.Queue |= AddRateLimited
		}
	default:
		s.Queue |= queueOps(role)
	}
}

// isRateLimited reports whether call is given options such as AddOpts{RateLimited: true}.
func isRateLimited(call *ssa.CallCommon) bool {
	return slices.ContainsFunc(call.Args, func(arg ssa.Value) bool {
		options := trace.VariableAt(trace.Loaded(arg))
		if options == nil {
			return false
		}
		flag, ok := trace.FieldValue(options, model.RateLimitedField).(*ssa.Const)
		return ok && flag.Value != nil && flag.Value.Kind() == constant.Bool && constant.BoolVal(flag.Value)
	})
}

func queueOps(role model.Role) QueueOps {
	switch role {
	case model.QueueDone:
		return Done
	case model.QueueForget:
		return Forget
	case model.QueueAdd:
		return Add
	case model.QueueAddRateLimited:
		return AddRateLimited
	}
	return 0
}

func unbound(int) []Kind { return []Kind{{}} }

// add includes the effects of a callee, whose parameters arg resolves.
func (s *Set) add(callee Set, arg func(param int) []Kind) {
	bind := func(k Kind) []Kind {
		if k.Param > 0 {
			return arg(k.Param)
		}
		return []Kind{k}
	}
	for _, k := range callee.Reads {
		s.Reads = append(s.Reads, bind(k)...)
	}
	for _, k := range callee.Creates {
		s.Creates = append(s.Creates, bind(k)...)
	}
	for _, o := range callee.Owns {
		s.own(bind(o.Owner), bind(o.Owned), o.At)
	}
	s.Queue |= callee.Queue
}

func (s *Set) own(owners, owned []Kind, at finding.Position) {
	for _, owner := range owners {
		for _, kind := range owned {
			if owner != (Kind{}) && kind != (Kind{}) {
				s.Owns = append(s.Owns, Ownership{owner, kind, at})
			}
		}
	}
}

func (s *Set) normalize() {
	slices.SortFunc(s.Reads, compareKinds)
	s.Reads = slices.Compact(s.Reads)
	slices.SortFunc(s.Creates, compareKinds)
	s.Creates = slices.Compact(s.Creates)
	slices.SortStableFunc(s.Owns, compareOwnerships)
	s.Owns = slices.CompactFunc(s.Owns, func(a, b Ownership) bool { return compareOwnerships(a, b) == 0 })
}

func compareKinds(a, b Kind) int { return cmp.Or(cmp.Compare(a.Name, b.Name), a.Param-b.Param) }

func compareOwnerships(a, b Ownership) int {
	return cmp.Or(compareKinds(a.Owner, b.Owner), compareKinds(a.Owned, b.Owned))
}
