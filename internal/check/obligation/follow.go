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
	known knowledge // on this and the longer trails to the same node and state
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
	type visit struct {
		node  *interp.Node
		state S
	}
	return func(yield func(*Trail[S]) bool) {
		var work []*Trail[S]
		trails := make(map[visit]*Trail[S])
		extend := func(t *Trail[S], e interp.Edge) bool {
			known, ok := t.known.after(e)
			if !ok {
				return true
			}
			state, ok := cross(t.State, t.Node, e)
			if !ok {
				return true
			}
			if old := trails[visit{e.To, state}]; old != nil {
				if wider, grew := old.known.union(known); grew {
					old.known, work = wider, append(work, old)
				}
				return true
			}
			next := &Trail[S]{e.To, state, e.Marks, t, known}
			trails[visit{e.To, state}], work = next, append(work, next)
			return yield(next)
		}
		for _, e := range o.starts {
			if !extend(new(Trail[S]), e) {
				return
			}
		}
		for i := 0; i < len(work); i++ {
			for _, e := range work[i].Node.Edges {
				if !extend(work[i], e) {
					return
				}
			}
		}
	}
}
