package requeue

import (
	"go/token"
	"sync"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/check/obligation"
	"github.com/reconcilelint/reconcilelint/internal/domain"
	"github.com/reconcilelint/reconcilelint/internal/interp"
	"github.com/reconcilelint/reconcilelint/internal/plan"
	"github.com/reconcilelint/reconcilelint/internal/summary"
	"github.com/reconcilelint/reconcilelint/internal/trace"
)

// Faults are what the checks found. The position of a call is that of its left
// parenthesis, and the position of a return that of its keyword.
type Faults struct {
	Drops    []Drop
	Discards []Discard
	Pairs    []Pair

	ignored []summary.PairKey // the callees' pairs whose requeue is not kept
	calls   []call
}

// A call is seen to run a function with a Result.
type call struct {
	from *ssa.Function
	to   trace.Callee
}

// Add appends the faults of another function.
func (f *Faults) Add(more Faults) {
	f.Drops = append(f.Drops, more.Drops...)
	f.Discards = append(f.Discards, more.Discards...)
	f.Pairs = append(f.Pairs, more.Pairs...)
	f.ignored = append(f.ignored, more.ignored...)
	f.calls = append(f.calls, more.calls...)
}

// A Discard is a call whose Result is never bound, whatever the callee returns.
type Discard struct {
	Pos    token.Pos
	Callee string
}

// A checker asks its questions of one graph.
type checker struct {
	*interp.Graph
	faults Faults

	// adopted are the requeues whose pairs live on in one of this function's.
	adopted         map[*interp.Origin]bool
	siblingBranches func() map[ssa.Instruction][]*ssa.BasicBlock
}

// Check returns the faults in g. In each of outcomes, which are those of g.Exits,
// it notes the pair that the exit hands to callers.
func Check(g *interp.Graph, owed []*obligation.Obligation, outcomes []summary.Outcome) Faults {
	c := &checker{Graph: g, adopted: make(map[*interp.Origin]bool)}
	c.siblingBranches = sync.OnceValue(c.findSiblingBranches)
	for _, call := range g.Reached {
		c.checkCall(call)
	}
	c.findPairs(outcomes)
	c.findDrops(owed)
	return c.faults
}

func (c *checker) checkCall(s *plan.Call) {
	for _, callee := range s.Callees {
		c.faults.calls = append(c.faults.calls, call{c.Func, callee})
	}
	if shape := c.Shape(s.Signature()); shape.HasResult() && shape.In != domain.InLoose && shape.In != domain.InAccumulator && !s.IsBuiltin() && s.Result(shape.Result) == nil {
		c.faults.Discards = append(c.faults.Discards, Discard{s.Pos(), s.Name})
	}
}
