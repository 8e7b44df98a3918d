package filter

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/model"
)

// A Flaw is a way in which predicates cannot do for a kind what their code sets out to do.
type Flaw uint8

const (
	NoFlaw       Flaw = iota
	NoGeneration      // they test the generation of a kind that has none, and so drop a change to its content
	OtherKind         // they pass updates only for another kind
	SelfCompared      // they compare a state with itself
	OnlyResyncs       // they pass an update only if nothing has changed
	OpenOr            // a missing UpdateFunc passes what the rest of an Or drops
)

// Flaw returns the flaw of e for objects of kind, and the kind that an OtherKind is meant for.
func (e Expr) Flaw(kind string) (flaw Flaw, meant string) {
	counted := e.replacing(Expr{Op: opDiffers, Name: "Generation"}, Expr{Op: opDiffers, Name: "Spec"})
	switch {
	case len(e.find(opSelfDiffers)) > 0:
		return SelfCompared, ""
	case !model.HasGeneration(kind) && e.Passes(kind, model.SpecChanged) == No && counted.Passes(kind, model.SpecChanged) != No:
		return NoGeneration, ""
	case e.passesSomeChange(kind):
		return NoFlaw, ""
	case e.Passes(kind, model.Resynced) != No:
		return OnlyResyncs, ""
	}
	tested := e.find(opKind)
	if i := slices.IndexFunc(tested, e.passesSomeChange); i >= 0 && !slices.Contains(tested, kind) {
		return OtherKind, tested[i]
	}
	return NoFlaw, ""
}

func (e Expr) passesSomeChange(kind string) bool {
	for c := model.SpecChanged; c < model.Resynced; c++ {
		if e.Passes(kind, c) != No {
			return true
		}
	}
	return false
}

// find returns the names of the tests in e that have the given op.
func (e Expr) find(op op) []string {
	if e.Op == op {
		return []string{e.Name}
	}
	var names []string
	for _, arg := range e.Args {
		names = append(names, arg.find(op)...)
	}
	return names
}

func (e Expr) replacing(test, with Expr) Expr {
	if e.Op == test.Op && e.Name == test.Name {
		return with
	}
	e.Args = slices.Clone(e.Args)
	for i, arg := range e.Args {
		e.Args[i] = arg.replacing(test, with)
	}
	return e
}
