package obligation

import (
	"iter"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/domain"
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
		s := search[S]{cross: cross, seen: make(map[visit[S]]bool)}
		for _, e := range o.starts {
			s.extend(new(Trail[S]), e)
		}
		for i := 0; i < len(s.trails) && yield(s.trails[i]); i++ {
			for _, e := range s.trails[i].Node.Edges {
				s.extend(s.trails[i], e)
			}
			if i == len(s.trails)-1 {
				s.retry()
			}
		}
	}
}

type search[S comparable] struct {
	cross  Cross[S]
	trails []*Trail[S]
	seen   map[visit[S]]bool

	// known is what each slot has held on the trails, where states were joined.
	known   map[int32][]domain.Value
	refused []extension[S] // for assuming something else
}

type visit[S comparable] struct {
	node  *interp.Node
	state S
}

type extension[S comparable] struct {
	trail *Trail[S]
	edge  interp.Edge
}

func (s *search[S]) extend(t *Trail[S], e interp.Edge) {
	if slices.ContainsFunc(e.Marks, s.contradicts) {
		s.refused = append(s.refused, extension[S]{t, e})
		return
	}
	state, ok := s.cross(t.State, t.Node, e)
	if !ok {
		return
	}
	for _, m := range e.Marks {
		if m.Kind == interp.Forgot && !slices.Contains(s.known[m.Slot], m.Value) {
			if s.known == nil {
				s.known = make(map[int32][]domain.Value)
			}
			s.known[m.Slot] = append(s.known[m.Slot], m.Value)
		}
	}
	if v := (visit[S]{e.To, state}); !s.seen[v] {
		s.seen[v] = true
		s.trails = append(s.trails, &Trail[S]{e.To, state, e.Marks, t})
	}
}

// contradicts reports whether m assumes a value that no trail has brought.
func (s *search[S]) contradicts(m interp.Mark) bool {
	return m.Kind == interp.Assumed && len(s.known[m.Slot]) > 0 && !slices.ContainsFunc(s.known[m.Slot], func(v domain.Value) bool {
		_, fits := v.Meet(m.Value)
		return fits
	})
}

// retry tries the refused edges again, since a longer trail may have brought their value.
func (s *search[S]) retry() {
	refused := s.refused
	s.refused = nil
	for _, x := range refused {
		s.extend(x.trail, x.edge)
	}
}
