package setup

import (
	"go/constant"
	"go/types"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/callgraph"
	"github.com/reconcilelint/reconcilelint/internal/controller"
	"github.com/reconcilelint/reconcilelint/internal/controller/filter"
	"github.com/reconcilelint/reconcilelint/internal/effect"
	"github.com/reconcilelint/reconcilelint/internal/model"
	"github.com/reconcilelint/reconcilelint/internal/trace"
)

// handWritten is the name of a predicate that has no other.
const handWritten = "Funcs"

// byType returns what v is, if its type settles that.
func (s scope) byType(v ssa.Value, part model.Part) (Term, bool) {
	t := v.Type()
	_, name := model.LibraryType(t)
	switch {
	case types.IsInterface(t):
	case part == model.ObjectPart && model.ObjectName(t) != "":
		return Term{Op: opObject, Name: model.ObjectName(t)}, true
	case model.FieldComparedBy(name) != "":
		return Term{Op: opPredicate, Name: name, Filter: filter.Changed(model.FieldComparedBy(name))}, true
	case name == "EnqueueRequestForObject":
		return Term{Op: opHandler, N: int(controller.Itself)}, true
	case model.IsEveryOwner(t):
		return Term{Op: opTarget, N: int(controller.EveryOwner)}, true
	case name == "projectAs":
		return Term{Op: opList}, true // builder.OnlyMetadata
	case name != "":
	case part == model.ReconcilerPart && s.method(t, "Reconcile").Func != nil:
		if inner, ok := s.wrapped(trace.Latest(v), part); ok {
			return inner, true
		}
		return s.reconciler(s.method(t, "Reconcile"), typeName(t)), true
	case part == model.PredicatePart && s.method(t, "Update").Func != nil:
		return Term{Op: opPredicate, Name: typeName(t), Filter: filter.ByEvent(func(event string) filter.Expr {
			return s.test(callgraph.Targets{Funcs: []trace.Callee{s.method(t, event)}})
		})}, true
	}
	return Term{}, false
}

func isSlice(v ssa.Value) bool {
	_, ok := v.Type().Underlying().(*types.Slice)
	return ok
}

func (r *Reader) method(t types.Type, name string) trace.Callee {
	obj, _, _ := types.LookupFieldOrMethod(t, true, r.Pkg, name)
	if fn, ok := obj.(*types.Func); ok {
		return trace.Callee{Func: fn.Origin()}
	}
	return trace.Callee{}
}

func typeName(t types.Type) string {
	name := strings.TrimLeft(types.TypeString(t, func(*types.Package) string { return "" }), "*")
	name, _, _ = strings.Cut(name, "[")
	return name
}

func (r *Reader) reconciler(entry trace.Callee, name string) Term {
	effects := r.Effects.Callee(entry)
	return Term{Op: opReconciler, Name: name, Entry: entry.ID(), Effects: effect.Set{Accesses: effects.Accesses, Owns: effects.Owns}}
}

// literal returns what the library's struct in cell is, going by its fields.
func (s scope) literal(cell *ssa.Alloc, part model.Part) Term {
	field := func(name string, part model.Part) Term {
		if v := trace.FieldValue(cell, name); v != nil {
			return s.eval(v, part)
		}
		return either(nil)
	}
	switch _, name := model.LibraryType(cell.Type()); {
	case part == model.ReconcilerPart && name == "Options":
		return field("Reconciler", part)
	case part == model.SourcePart && name == "Kind":
		return Term{Op: opSource, Args: []Term{field("Type", model.ObjectPart)}}
	case part == model.PredicatePart && name == "Funcs":
		return Term{Op: opPredicate, Name: handWritten, Filter: filter.ByEvent(func(event string) filter.Expr {
			if v := trace.FieldValue(cell, event+"Func"); v != nil {
				return s.test(s.Calls.Func(v))
			}
			return filter.Always(filter.Yes)
		})}
	case part == model.HandlerPart && name == "Funcs":
		return Term{Op: opHandler, Filter: handled(func(event string) ssa.Value { return trace.FieldValue(cell, event+"Func") })}
	case part == model.HandlerPart && name == "EnqueueRequestForOwner":
		if only, ok := trace.FieldValue(cell, "IsController").(*ssa.Const); ok && constant.BoolVal(only.Value) {
			return Term{Op: opHandler, N: int(controller.ControllingOwner)}
		}
		return Term{Op: opHandler, N: int(controller.EveryOwner)}
	}
	return Term{}
}

// handled returns the events for which a handler has a function.
func handled(callback func(event string) ssa.Value) filter.Expr {
	return filter.ByEvent(func(event string) filter.Expr {
		if callback(event) == nil {
			return filter.Always(filter.No)
		}
		return filter.Always(filter.Maybe)
	})
}

// test returns when one of a predicate's functions returns true.
func (r *Reader) test(targets callgraph.Targets) filter.Expr {
	if len(targets.All()) != 1 || targets.Funcs[0] == (trace.Callee{}) {
		return filter.Always(filter.Maybe)
	}
	callee := targets.Funcs[0]
	if fn := r.bodies[callee]; fn != nil {
		return filter.Read(fn)
	}
	if callee.Func != nil {
		// The method may be that of an embedded predicate.
		switch _, name := model.LibraryType(model.ReceiverType(callee.Func)); {
		case name == "Funcs":
			return filter.Always(filter.Yes)
		case model.FieldComparedBy(name) != "":
			return filter.Changed(model.FieldComparedBy(name))
		}
	}
	w, _ := r.wiringOf(callee)
	return w.Results[0].filter(filter.And)
}

// filter returns the events that the predicate t passes. Those of a list are combined by join.
func (t Term) filter(join func(a, b filter.Expr) filter.Expr) filter.Expr {
	switch t.Op {
	case opPredicate:
		return t.Filter
	case opTarget:
		return filter.Always(filter.Yes)
	case opNot:
		return filter.Not(t.Args[0].filter(filter.And))
	case opAnd:
		join = filter.And
	case opOr:
		join = filter.Or
	case opEither:
		if len(t.Args) == 0 {
			return filter.Always(filter.Yes) // predicate.Funcs{}
		}
	case opList:
	default:
		return filter.Always(filter.Maybe)
	}
	// The neutral element: an empty And passes all, and an empty Or nothing.
	all := filter.Not(join(filter.Always(filter.Yes), filter.Always(filter.No)))
	for i, arg := range t.Args {
		switch e := arg.filter(join); {
		case i == 0:
			all = e
		case t.Op == opEither:
			all = filter.Either(all, e)
		default:
			all = join(all, e)
		}
	}
	return all
}

// predicates returns the names of the predicates in t.
func (t Term) predicates() []string {
	if t.Op == opPredicate {
		return []string{t.Name}
	}
	var names []string
	for _, arg := range t.Args {
		names = append(names, arg.predicates()...)
	}
	return names
}
