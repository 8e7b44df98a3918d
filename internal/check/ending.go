package check

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/domain"
	"github.com/reconcilelint/reconcilelint/internal/interp"
)

// Endings say where a function can stop with nothing queued.
type Endings struct {
	Stops  []Stop
	polled map[*ssa.BasicBlock]bool
}

// IsPolled reports whether it cannot once it is in block: unless an API
// call fails, it goes on to ask for a requeue or to return an error.
func (e Endings) IsPolled(block *ssa.BasicBlock) bool {
	for ; block != nil && e.polled != nil; block = block.Idom() {
		if polled, ok := e.polled[block]; ok {
			return polled
		}
	}
	return false
}

// A Stop is a return that can ask for no retry.
type Stop struct {
	Return   *ssa.Return
	Terminal bool // it does so only with a terminal error
}

// EndingsOf returns the endings of the function of g.
func EndingsOf(g *interp.Graph) Endings {
	var found Endings
	index := make(map[*ssa.Return]int)
	for _, e := range g.Exits {
		if terminal := e.Err.Has(domain.Terminal); terminal || e.Done && e.MaySucceed() {
			if _, ok := index[e.Return]; !ok {
				index[e.Return], found.Stops = len(found.Stops), append(found.Stops, Stop{e.Return, true})
			}
			found.Stops[index[e.Return]].Terminal = found.Stops[index[e.Return]].Terminal && terminal
		}
	}
	if slices.ContainsFunc(g.Exits, func(e *interp.Exit) bool { return asks(g, e) }) {
		found.polled = polled(g)
	}
	return found
}

func asks(g *interp.Graph, e *interp.Exit) bool {
	return g.Own.Asking(func(i int) domain.Value { return e.Outputs[i].Value }) >= 0
}

func polled(g *interp.Graph) map[*ssa.BasicBlock]bool {
	incoming := make([][]*interp.Node, len(g.Nodes))
	stops := make([]bool, len(g.Nodes))
	var work []*interp.Node
	for _, n := range g.Nodes {
		for _, e := range n.Edges {
			// if apierrors.IsNotFound(err) { return Result{}, nil }
			if !slices.ContainsFunc(e.Marks, func(m interp.Mark) bool { return m.Kind == interp.BranchedOnError }) {
				incoming[e.To.Index] = append(incoming[e.To.Index], n)
			}
		}
		if e := n.Exit; e != nil && (e.Err.Has(domain.Terminal) || !asks(g, e) && e.Err.May != domain.Positive) {
			stops[n.Index], work = true, append(work, n)
		}
	}
	for i := 0; i < len(work); i++ {
		for _, from := range incoming[work[i].Index] {
			if !stops[from.Index] {
				stops[from.Index], work = true, append(work, from)
			}
		}
	}
	polled := make(map[*ssa.BasicBlock]bool)
	for _, n := range g.Nodes {
		if others, seen := polled[n.At.Block]; n.At.Block != nil {
			polled[n.At.Block] = !stops[n.Index] && (others || !seen)
		}
	}
	return polled
}
