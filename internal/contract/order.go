package contract

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/callgraph"
	"github.com/reconcilelint/reconcilelint/internal/trace"
)

// A group is a set of functions that refer to each other.
type group struct {
	funcs     []*ssa.Function
	recursive bool
}

// An order hands out the strongly connected components of the references
// among some functions, each after those that it refers to (Tarjan's algorithm).
type order struct {
	calls    *callgraph.Resolver
	byCallee map[trace.Callee]*ssa.Function
	stack    []*ssa.Function
	low      map[*ssa.Function]int // position on the stack, from 1
	groups   []group
}

func newOrder(funcs []*ssa.Function, calls *callgraph.Resolver) *order {
	o := &order{calls: calls, byCallee: make(map[trace.Callee]*ssa.Function), low: make(map[*ssa.Function]int)}
	for _, fn := range funcs {
		o.byCallee[trace.CalleeOf(fn)] = fn
	}
	return o
}

// next returns the groups that roots lead to, less those that it has returned before.
func (o *order) next(roots []*ssa.Function) []group {
	o.groups = nil
	for _, fn := range roots {
		if o.low[fn] == 0 {
			o.visit(fn)
		}
	}
	return o.groups
}

func (o *order) visit(fn *ssa.Function) {
	const finished = 1 << 30
	o.stack = append(o.stack, fn)
	position, recursive := len(o.stack), false
	o.low[fn] = position
	for _, callee := range o.calls.References(fn) {
		if other := o.byCallee[callee]; other != nil {
			if o.low[other] == 0 {
				o.visit(other)
			}
			o.low[fn], recursive = min(o.low[fn], o.low[other]), recursive || other == fn
		}
	}
	if o.low[fn] == position {
		members := slices.Clone(o.stack[position-1:])
		slices.Reverse(members)
		o.stack = o.stack[:position-1]
		for _, member := range members {
			o.low[member] = finished
		}
		o.groups = append(o.groups, group{members, recursive || len(members) > 1})
	}
}
