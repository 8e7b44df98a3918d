package setup

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/controller"
	"github.com/reconcilelint/reconcilelint/internal/model"
	"github.com/reconcilelint/reconcilelint/internal/plan"
	"github.com/reconcilelint/reconcilelint/internal/trace"
)

// eval returns what v is, as the given part of a set-up.
func (s scope) eval(v ssa.Value, part model.Part) (t Term) {
	defer func() { t.Part = part }()
	if s.busy[v] {
		return either(nil) // b = b.Owns(x)
	}
	s.busy[v] = true
	defer delete(s.busy, v)

	if t, ok := s.byType(v, part); ok {
		return t
	}
	if local, complete := trace.Sources(v); isSlice(v) && complete && len(local) == 1 {
		if stores, ok := trace.Literal(local[0]); ok {
			t.Op = opList
			for _, store := range stores {
				t.Args = append(t.Args, s.eval(store.Val, part))
			}
			return t
		} else if call, ok := local[0].(*ssa.Call); !ok && isParameter(local[0]) || ok && !trace.IsBuiltin(&call.Call, "append") {
			return s.source(local[0], part)
		}
	}
	if assigned := assignedBefore(v); assigned != nil {
		return s.eval(assigned, part)
	}
	var terms []Term
	sources, complete := s.sources(v)
	for _, source := range sources {
		t := s.source(source, part)
		t.Part = part
		terms = append(terms, t)
	}
	if !complete {
		terms = append(terms, Term{})
	}
	if isSlice(v) {
		terms = append(terms, Term{Op: opList}) // it may lack any of them
	}
	return either(terms)
}

// assignedBefore returns what the function has just put in the field that v is read from, or nil.
// Without it, the field would stand for that of every struct of its type.
func assignedBefore(v ssa.Value) ssa.Value {
	field := trace.Field(trace.Loaded(v))
	if field == nil {
		return nil
	}
	load := v.(*ssa.UnOp)
	var stores []*ssa.Store
	trace.Instructions(load.Parent(), func(instr ssa.Instruction) {
		if store, ok := instr.(*ssa.Store); ok && trace.Field(store.Addr) == field {
			stores = append(stores, store)
		}
	})
	if len(stores) != 1 || stores[0].Pos() > load.Pos() || !trace.Dominates(stores[0].Block(), load.Block()) || isSlice(v) {
		return nil
	}
	return stores[0].Val
}

func isParameter(v ssa.Value) bool {
	_, ok := v.(*ssa.Parameter)
	return ok
}

// sources is like Calls.Sources, but looks through the methods of a builder, which return it.
func (s scope) sources(v ssa.Value) (starts []ssa.Value, complete bool) {
	complete = true
	seen := make(map[ssa.Value]bool)
	for work := []ssa.Value{v}; len(work) > 0; work = work[1:] {
		// Each call in a chain would otherwise go through all those before it.
		known, ok := s.origins[work[0]]
		sources, all := known.starts, known.complete
		if !ok {
			sources, all = s.Calls.Sources(work[0])
		}
		complete = complete && all
		for _, source := range sources {
			switch call, _ := callOf(source); {
			case seen[source]:
			case call != nil && len(call.Call.Args) > 0 && isController(call.Call.Args[0]) && s.Effects.Known.API(&call.Call).Role != model.Unknown:
				work = append(work, call.Call.Args[0])
			default:
				starts = append(starts, source)
			}
			seen[source] = true
		}
	}
	s.origins[v] = origins{starts, complete}
	return starts, complete
}

type origins struct {
	starts   []ssa.Value
	complete bool
}

// callOf returns the call that v is a result of, and which.
func callOf(v ssa.Value) (*ssa.Call, int) {
	result := 0
	if extract, ok := v.(*ssa.Extract); ok {
		v, result = extract.Tuple, extract.Index
	}
	call, _ := v.(*ssa.Call)
	return call, result
}

// source returns what v is, which is no copy of another value.
func (s scope) source(v ssa.Value, part model.Part) Term {
	if call, result := callOf(v); call != nil {
		return s.result(call, result, part)
	}
	switch v := v.(type) {
	case *ssa.MakeInterface:
		return s.eval(v.X, part)
	case *ssa.Parameter:
		return s.parameter(v, part)
	case *ssa.Alloc:
		return s.literal(v, part)
	case *ssa.Function, *ssa.MakeClosure:
		if funcs := s.Calls.Func(v).All(); part == model.ReconcilerPart && len(funcs) == 1 {
			return s.reconciler(funcs[0], plan.NameOf(funcs[0], s.Pkg))
		}
	}
	if global := trace.Global(v); global != nil {
		if w := s.imported(global); w != nil {
			return w.Results[0]
		}
	}
	return Term{}
}

func (s scope) parameter(p *ssa.Parameter, part model.Part) Term {
	if p.Parent() == s.fn {
		return Term{Op: opParam, N: slices.Index(s.fn.Params, p)}
	}
	// It has come through a field or a closure, so from any caller.
	var terms []Term
	for _, arg := range s.Calls.Arguments(p) {
		terms = append(terms, s.eval(arg, part))
	}
	if len(terms) == 0 {
		return Term{}
	}
	return either(terms)
}

// result returns what call gives as its result i.
func (s scope) result(instr *ssa.Call, i int, part model.Part) Term {
	call := &instr.Call
	switch s.Effects.Known.API(call).Role {
	case model.NewController:
		return Term{Op: opSetUp, Name: s.site(instr)}
	case model.KindSource:
		return Term{Op: opSource, Args: s.parts(call.Args)}
	case model.Bundle, model.And:
		return Term{Op: opAnd, Args: s.parts(call.Args)}
	case model.Or:
		return Term{Op: opOr, Args: s.parts(call.Args)}
	case model.Not:
		return Term{Op: opNot, Args: s.parts(call.Args)}
	case model.TestObject:
		return Term{Op: opPredicate, Name: "NewPredicateFuncs", Filter: s.test(s.Calls.Func(call.Args[0]))}
	case model.ForOwner:
		return Term{Op: opHandler, N: int(controller.EveryOwner), Args: s.parts(call.Args)}
	case model.ForMapped:
		return Term{Op: opHandler, N: int(controller.Mapped), Name: s.keysOf(call.Args[0])}
	case model.OnlyController:
		return Term{Op: opTarget, N: int(controller.ControllingOwner)}
	}
	if inner, ok := s.wrapped(instr, part); ok {
		return inner
	}
	var terms []Term
	targets := s.Calls.Call(call)
	for _, callee := range targets.Funcs {
		w, _ := s.wiringOf(callee)
		t := w.Results[i].rewrite(s.binding(instr, callee, w))
		if t.Op == opPredicate && t.Name == handWritten && callee.Func != nil {
			t.Name = callee.Func.Name()
		}
		terms = append(terms, t)
	}
	if targets.Open {
		terms = append(terms, Term{})
	}
	return either(terms)
}

// wrapped returns the reconciler that v wraps, as tracing.Wrap(r) does.
func (s scope) wrapped(v ssa.Value, part model.Part) (Term, bool) {
	if call, _ := callOf(v); call != nil && part == model.ReconcilerPart {
		for _, arg := range call.Call.Args {
			if model.PartOf(arg.Type()) == part && types.IsInterface(arg.Type()) {
				return s.eval(arg, part), true
			}
		}
	}
	return Term{}, false
}

// keysOf returns the kind whose names the map function f returns, or "".
func (s scope) keysOf(f ssa.Value) string {
	if funcs := s.Calls.Func(f).All(); len(funcs) == 1 {
		return s.stories.Story(funcs[0]).Results[0].NamesOf()
	}
	return ""
}
