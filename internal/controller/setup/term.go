package setup

import (
	"maps"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/conduct"
	"github.com/reconcilelint/reconcilelint/internal/controller"
	"github.com/reconcilelint/reconcilelint/internal/controller/filter"
	"github.com/reconcilelint/reconcilelint/internal/effect"
	"github.com/reconcilelint/reconcilelint/internal/finding"
	"github.com/reconcilelint/reconcilelint/internal/model"
)

// A Wiring is what a function does to set controllers up. It is plain data.
type Wiring struct {
	Wires   []Wire
	Results map[int]Term // those that are parts of a set-up; a variable has one
}

// A Wire is one call on a builder or a controller. Of a role
// that is model.Unknown, it hands one to code that cannot be read.
type Wire struct {
	Role model.Role
	Call string
	At   finding.Position
	To   Term
	Args []Term
	// Choice names the function that makes it, where a dynamic call runs one of several.
	Choice string
	// Judged says that the package which starts the set-up has seen all of this call.
	Judged bool
	Style  model.Style // of a NewController
}

// A Term says what a part of a set-up is.
type Term struct {
	Op   op
	Part model.Part
	Name string
	N    int
	Args []Term

	Filter  filter.Expr // of a predicate or a handler
	Entry   string      // of a reconciler
	Effects effect.Set  // of that entry
	Notes   []conduct.Note
}

type op uint8

const (
	opUnknown    op = iota
	opParam         // parameter N of the function
	opEither        // one of Args
	opList          // all of Args, in a slice
	opSetUp         // the builder or the controller whose ID is Name
	opObject        // of the kind Name
	opReconciler    // called Name
	opSource        // of events; Args are the object, and maybe a handler and predicates
	opHandler       // it queues the controller.Target N, maybe of the kind Name; Args may hold an option
	opPredicate     // called Name; N is 1 if it lacks an UpdateFunc
	opAnd
	opOr
	opNot
	opTarget // an option that changes a handler's controller.Target to N
)

func either(terms []Term) Term {
	if len(terms) == 1 {
		return terms[0]
	}
	return Term{Op: opEither, Args: terms}
}

// leaves returns what t may be or hold.
func (t Term) leaves() []Term {
	if t.Op != opEither && t.Op != opList {
		return []Term{t}
	}
	var all []Term
	for _, arg := range t.Args {
		all = append(all, arg.leaves()...)
	}
	return all
}

// rewrite returns t with f applied to each of its terms that has no arguments.
func (t Term) rewrite(f func(Term) Term) Term {
	if len(t.Args) == 0 {
		part := t.Part
		t = f(t)
		t.Part = part
		return t
	}
	t.Args = rewriteAll(t.Args, f)
	return t
}

func rewriteAll(terms []Term, f func(Term) Term) []Term {
	out := make([]Term, len(terms))
	for i, t := range terms {
		out[i] = t.rewrite(f)
	}
	return out
}

// needsCaller reports whether a parameter decides what t watches or runs.
func (t Term) needsCaller() bool {
	return t.Op == opParam && t.Part != model.PredicatePart && t.Part != model.OptionPart && t.Part != model.HandlerPart ||
		slices.ContainsFunc(t.Args, Term.needsCaller)
}

// refersTo reports whether t may be the set-up with the given ID.
func (t Term) refersTo(id string) bool {
	return slices.ContainsFunc(t.leaves(), func(l Term) bool { return l.Op == opSetUp && controller.IsInstance(id, l.Name) })
}

// bases returns the set-ups of which t may be an instance.
func (t Term) bases() []string {
	var bases []string
	for _, l := range t.leaves() {
		if base := controller.Base(l.Name); l.Op == opSetUp && !slices.Contains(bases, base) {
			bases = append(bases, base)
		}
	}
	return bases
}

// started returns the IDs of the set-ups that w starts.
func (w *Wiring) started() []string {
	var ids []string
	for _, wire := range w.Wires {
		if wire.Role == model.NewController {
			ids = append(ids, wire.To.Name)
		}
	}
	return ids
}

func (w *Wiring) completes() bool {
	return slices.ContainsFunc(w.Wires, func(wire Wire) bool { return wire.Role == model.Complete })
}

func (w *Wiring) returns(id string) bool {
	return slices.ContainsFunc(slices.Collect(maps.Values(w.Results)), func(t Term) bool { return t.refersTo(id) })
}

// forExport returns w without the set-ups to which a caller can add nothing, or nil if that is all.
func (w *Wiring) forExport() *Wiring {
	open := slices.DeleteFunc(w.started(), func(id string) bool {
		return !w.returns(id) && !slices.ContainsFunc(w.Wires, func(wire Wire) bool {
			// Options can hold a reconciler, but not if Complete is given one.
			return wire.To.refersTo(id) && wire.Role != model.WithOptions && slices.ContainsFunc(wire.Args, Term.needsCaller)
		})
	})
	out := &Wiring{Results: w.Results}
	for _, wire := range w.Wires {
		if wire.To.needsCaller() || slices.ContainsFunc(open, wire.To.refersTo) {
			wire.Judged = !wire.To.needsCaller() && !slices.ContainsFunc(wire.Args, Term.needsCaller)
			out.Wires = append(out.Wires, wire)
		}
	}
	if len(out.Wires) == 0 && len(out.Results) == 0 {
		return nil
	}
	return out
}
