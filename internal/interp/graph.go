package interp

import (
	"iter"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/domain"
	"github.com/reconcilelint/reconcilelint/internal/plan"
	"github.com/reconcilelint/reconcilelint/internal/summary"
)

// A Graph is all the states that a function can reach. It must not be changed.
type Graph struct {
	*plan.Plan
	Nodes []*Node // the first is the entry
	Exits []*Exit

	Reached []*plan.Call // the calls of the plan that some path makes
	Keeps   []int        // the inputs that some path stores or hands to unknown code
	Picks   []int        // those that some path takes out of a slice
	Panics  bool         // some path does
}

// A Point is a step of the function or of a closure that runs inside it.
type Point struct {
	frame *frame
	Block *ssa.BasicBlock
	Step  int
}

func (at Point) next() Point { return Point{at.frame, at.Block, at.Step + 1} }

// A Node is a state at a point, or else an exit.
type Node struct {
	Index int
	At    Point
	Edges []Edge
	Exit  *Exit

	state   *state // until it has been run
	origins []*Origin
}

// Holds reports whether any value at n still comes from o.
func (n *Node) Holds(o *Origin) bool { return slices.Contains(n.origins, o) }

// An Edge is a run of steps from one node to the next.
type Edge struct {
	To    *Node
	Marks []Mark // in the order in which they happen
}

// An Exit is one path's way out of the function.
type Exit struct {
	Index   int
	Return  *ssa.Return
	Outputs []Atom // as the function's shape numbers them

	Err         Atom // nil if the function has no error
	ErrAtReturn Atom // as it was before the deferred calls ran
	Done        bool // it asks for no requeue

	outcome summary.Outcome
}

// MaySucceed reports whether the error is nil, or that of a call which can succeed.
func (e *Exit) MaySucceed() bool { return e.Err.maySucceed() }

func (a Atom) maySucceed() bool {
	return a.May == domain.Zero || a.May != domain.Positive && a.Has(domain.Fallible)
}

// Outcomes returns a copy of each exit, in terms that hold for any caller.
func (g *Graph) Outcomes() []summary.Outcome {
	outcomes := make([]summary.Outcome, len(g.Exits))
	for i, e := range g.Exits {
		outcomes[i] = e.outcome
		outcomes[i].Outputs = slices.Clone(e.outcome.Outputs)
	}
	return outcomes
}

// Marks yields each mark of the given kind, with its edge.
func (g *Graph) Marks(kind MarkKind) iter.Seq2[Edge, Mark] {
	return func(yield func(Edge, Mark) bool) {
		for _, n := range g.Nodes {
			for _, e := range n.Edges {
				for _, m := range e.Marks {
					if m.Kind == kind && !yield(e, m) {
						return
					}
				}
			}
		}
	}
}
