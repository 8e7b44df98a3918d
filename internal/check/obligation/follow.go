package obligation

import (
	"iter"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/interp"
)

// A Trail is a path from where an obligation is incurred, and what a check has made of it.
type Trail[S comparable] struct {
	Node  *interp.Node
	State S

	marks []interp.Mark // of the last edge
	prev  *Trail[S]
}

// Marks returns the marks along t.
func (t *Trail[S]) Marks() []interp.Mark {
	var edges [][]interp.Mark
	for ; t != nil; t = t.prev {
		edges = append(edges, t.marks)
	}
	slices.Reverse(edges)
	return slices.Concat(edges...)
}

// A Cross returns what a state becomes along an edge, and false if the path ends there.
// The node is nil for the edge that incurs the obligation.
type Cross[S any] func(state S, from *interp.Node, e interp.Edge) (S, bool)

// Follow yields a shortest trail to each node and state that o can reach,
// starting from the zero state.
func Follow[S comparable](o *Obligation, cross Cross[S]) iter.Seq[*Trail[S]] {
	return func(yield func(*Trail[S]) bool) {
		type visit struct {
			node  *interp.Node
			state S
		}
		var work []*Trail[S]
		seen := make(map[visit]bool)
		extend := func(t *Trail[S], e interp.Edge) {
			if state, ok := cross(t.State, t.Node, e); ok && !seen[visit{e.To, state}] {
				seen[visit{e.To, state}] = true
				work = append(work, &Trail[S]{e.To, state, e.Marks, t})
			}
		}
		for _, e := range o.starts {
			extend(new(Trail[S]), e)
		}
		for i := 0; i < len(work) && yield(work[i]); i++ {
			for _, e := range work[i].Node.Edges {
				extend(work[i], e)
			}
		}
	}
}
