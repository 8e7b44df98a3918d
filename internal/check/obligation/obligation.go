package obligation

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/domain"
	"github.com/reconcilelint/reconcilelint/internal/interp"
	"github.com/reconcilelint/reconcilelint/internal/trace"
)

// An Obligation is something that must reach the queue, or be answered on the way.
type Obligation struct {
	Kind   Kind
	Origin *interp.Origin

	starts []interp.Edge // each with only the marks that come after it is incurred
}

// A Kind says what is owed.
type Kind uint8

const (
	Requeue       Kind = iota // a requeue that the function receives or assigns
	PairedRequeue             // one that a callee of this package returns beside an error
	RequeueError              // one that a call asks for with an error, as under knative
	Failure                   // the error of an API call, if it fails
	Key                       // a workqueue key that the function takes or counts the retries of
)

// All returns the obligations of g, in the order in which the walk met them.
func All(g *interp.Graph) []*Obligation {
	type identity struct {
		kind   Kind
		origin *interp.Origin
	}
	var all []*Obligation
	index := make(map[identity]*Obligation)
	for _, n := range g.Nodes {
		for _, e := range n.Edges {
			for i, m := range e.Marks {
				if m.Kind != interp.Incurred && m.Kind != interp.ArrivedPaired && m.Kind != interp.Postponed {
					continue
				}
				id := identity{kindOf(m), m.Origin}
				if index[id] == nil {
					index[id] = &Obligation{Kind: id.kind, Origin: id.origin}
					all = append(all, index[id])
				}
				index[id].starts = append(index[id].starts, interp.Edge{To: e.To, Marks: e.Marks[i+1:]})
			}
		}
	}
	return all
}

func kindOf(m interp.Mark) Kind {
	switch {
	case m.Kind == interp.ArrivedPaired:
		return PairedRequeue
	case m.Kind == interp.Postponed:
		return RequeueError
	case m.Origin.Is(interp.Failed):
		return Failure
	case m.Origin.Is(interp.Queued):
		return Key
	}
	return Requeue
}

// Translates reports whether e returns something else that can tell the
// caller to come back, such as false for "not ready".
func Translates(g *interp.Graph, e *interp.Exit) bool {
	s := g.Own
	if !s.HasResult() {
		return slices.ContainsFunc(slices.Collect(s.Sig.Results().Variables()), func(v *types.Var) bool {
			return !g.Layout(v.Type()).IsError()
		})
	}
	// return saveStatusThen(ctrl.Result{Requeue: true}), nil, nil
	if next := NextState(s.Sig); next >= 0 {
		if store := trace.ResultStore(e.Return, next); store != nil {
			if _, isNil := store.Val.(*ssa.Const); !isNil {
				return true
			}
		}
	}
	for i, leaf := range s.Outputs[:s.NumReturned] {
		if a := e.Outputs[i]; leaf.Decides() && leaf.In < domain.InCarrier && (a.May == domain.Zero || a.May == domain.Positive || a.Is != "") {
			return true
		}
	}
	return false
}

// NextState returns the index of the result by which a state of a machine names the next, or -1.
// That is a function with the same results as sig.
func NextState(sig *types.Signature) int {
	return slices.IndexFunc(slices.Collect(sig.Results().Variables()), func(v *types.Var) bool {
		next, ok := v.Type().Underlying().(*types.Signature)
		return ok && types.Identical(next.Results(), sig.Results())
	})
}
