package interp

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/plan"
	"github.com/reconcilelint/reconcilelint/internal/trace"
)

// A schedule hands out the nodes in the order of the code,
// so that all the states at a point are known before any of them is run.
type schedule struct {
	ranks   map[*ssa.Function][]int // of each block, in reverse postorder
	stops   map[Point]*stop
	pending []*stop // the last is next
}

// A stop is a point, and the states that have reached it.
type stop struct {
	at      Point
	order   []int // block and step of each enclosing frame, then its own
	waiting []*Node
	states  int

	level  level // how much it forgets
	joined map[group]*state
}

func newSchedule(p *plan.Plan) schedule {
	s := schedule{ranks: make(map[*ssa.Function][]int), stops: make(map[Point]*stop, len(p.Func.Blocks))}
	for _, fn := range p.Funcs() {
		s.ranks[fn] = trace.Ranks(fn)
	}
	return s
}

func (s *schedule) enqueue(n *Node) {
	at := s.stops[n.At]
	if at == nil {
		at = &stop{at: n.At, order: s.order(n.At)}
		s.stops[n.At] = at
	}
	if len(at.waiting) == 0 {
		i, _ := slices.BinarySearchFunc(s.pending, at, func(a, b *stop) int { return slices.Compare(b.order, a.order) })
		s.pending = slices.Insert(s.pending, i, at)
	}
	at.waiting = append(at.waiting, n)
	at.states++
}

func (s *schedule) order(at Point) []int {
	var outer []int
	if at.frame != nil {
		outer = s.order(at.frame.resume)
	}
	return append(outer, s.ranks[at.Block.Parent()][at.Block.Index], at.Step)
}

// nextStop returns the earliest stop at which nodes wait, or nil.
func (s *schedule) nextStop() *stop {
	if len(s.pending) == 0 {
		return nil
	}
	return s.pending[len(s.pending)-1]
}

// take removes the nodes that wait at the next stop.
func (s *schedule) take(next *stop) []*Node {
	nodes := next.waiting
	next.waiting, s.pending = nil, s.pending[:len(s.pending)-1]
	return nodes
}
