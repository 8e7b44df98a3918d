package obligation

import (
	"go/types"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/domain"
	"github.com/reconcilelint/reconcilelint/internal/interp"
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
	for i, leaf := range s.Outputs[:s.NumReturned] {
		if a := e.Outputs[i]; leaf.Decides() && leaf.In < domain.InCarrier && (a.May == domain.Zero || a.May == domain.Positive || a.Is != "") {
			return true
		}
	}
	return false
}
