package setup

import (
	"go/constant"
	"go/types"
	"slices"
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
	case name == "Funcs" && part == model.HandlerPart && isZero(v):
		return Term{Op: opHandler, Filter: filter.Always(filter.No)}, true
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

// isZero reports whether v is an empty composite literal.
func isZero(v ssa.Value) bool {
	if cell, ok := trace.Loaded(v).(*ssa.Alloc); ok {
		return len(*cell.Referrers()) == 1
	}
	_, ok := v.(*ssa.Const)
	return ok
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
	effects, story := r.Effects.Callee(entry), r.stories.Story(entry)
	return Term{
		Op: opReconciler, Name: name, Entry: entry.ID(), Notes: story.Notes,
		Effects: effect.Set{Accesses: effects.Accesses, Owns: slices.Concat(effects.Owns, story.Ownerships())},
	}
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
		return s.predicateFuncs(cell)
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

// predicateFuncs returns the predicate.Funcs in cell.
func (s scope) predicateFuncs(cell *ssa.Alloc) Term {
	t := Term{Op: opPredicate, Name: handWritten, Filter: filter.ByEvent(func(event string) filter.Expr {
		if v := trace.FieldValue(cell, event+"Func"); v != nil {
			return s.test(s.Calls.Func(v))
		}
		return filter.Always(filter.Yes)
	})}
	if trace.FieldValue(cell, "UpdateFunc") == nil {
		t.N = 1
	}
	return t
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
