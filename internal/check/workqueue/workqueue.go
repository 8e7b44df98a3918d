package workqueue

import (
	"go/token"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/check/obligation"
	"github.com/reconcilelint/reconcilelint/internal/domain"
	"github.com/reconcilelint/reconcilelint/internal/effect"
	"github.com/reconcilelint/reconcilelint/internal/interp"
	"github.com/reconcilelint/reconcilelint/internal/model"
	"github.com/reconcilelint/reconcilelint/internal/plan"
	"github.com/reconcilelint/reconcilelint/internal/trace"
)

// Faults are what the checks found.
type Faults struct {
	Leaks []Leak
	Caps  []Cap
}

// Add appends the faults of another function.
func (f *Faults) Add(more Faults) {
	f.Leaks = append(f.Leaks, more.Leaks...)
	f.Caps = append(f.Caps, more.Caps...)
}

// A checker asks its questions of one graph.
type checker struct {
	*interp.Graph
	faults Faults
}

// Check returns the faults in g.
func Check(g *interp.Graph, owed []*obligation.Obligation) Faults {
	c := &checker{Graph: g}
	for _, o := range owed {
		switch {
		case o.Kind != obligation.Key:
		case o.Origin.Call.Role == model.QueueNumRequeues:
			c.findCaps(o)
		case !c.keyEscapes(o.Origin.Call):
			c.findLeak(o)
		}
	}
	return c.faults
}

// An ending is where the handling of a key stops: at a return, or at the next Get.
type ending struct {
	pos token.Pos // invalid at the end of a function with no results
	err domain.Value
}

// handle follows the key o. It applies step to each mark on the way, and gives end each state that stops.
func handle[S comparable](c *checker, o *obligation.Obligation, step func(S, interp.Mark) S, end func(S, ending)) {
	cross := func(state S, from *interp.Node, e interp.Edge) (S, bool) {
		if from != nil && findsNoKey(o.Origin.Call, from.At.Block, e.To.At.Block) {
			return state, false
		}
		for _, m := range e.Marks {
			if m.Kind == interp.Called && c.Call(m.Instr).Role == model.QueueGet {
				end(state, ending{c.Call(m.Instr).Pos(), domain.ZeroValue})
				return state, false
			}
			state = step(state, m)
		}
		return state, true
	}
	for t := range obligation.Follow(o, cross) {
		if e := t.Node.Exit; e != nil {
			end(t.State, ending{e.Return.Pos(), e.Err.Value})
		}
	}
}

// findsNoKey reports whether test leads to next because the key of get is nil, as it is only at shutdown.
func findsNoKey(get *plan.Call, test, next *ssa.BasicBlock) bool {
	if test == nil {
		return false
	}
	compare, ok := trace.Condition(test).(*ssa.BinOp)
	if !ok || trace.Latest(compare.X) != get.Result(0) {
		return false
	}
	zero, ok := compare.Y.(*ssa.Const)
	return ok && zero.IsNil() && (next == test.Succs[0]) == (compare.Op == token.EQL)
}

// ops returns what the call that m marks, if any, does to a workqueue.
func (c *checker) ops(m interp.Mark) effect.QueueOps {
	if m.Kind != interp.Called {
		return 0
	}
	return c.Call(m.Instr).Effects.Queue
}

const adds = effect.Add | effect.AddRateLimited
