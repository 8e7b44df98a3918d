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

// calleesFirst returns the strongly connected components of the references
// among funcs, each after those that it refers to (Tarjan's algorithm).
func calleesFirst(funcs []*ssa.Function, calls *callgraph.Resolver) []group {
	byCallee := make(map[trace.Callee]*ssa.Function)
	for _, fn := range funcs {
		byCallee[trace.CalleeOf(fn)] = fn
	}
	var groups []group
	var stack []*ssa.Function
	low := make(map[*ssa.Function]int) // position on the stack, from 1
	const finished = 1 << 30

	var visit func(fn *ssa.Function)
	visit = func(fn *ssa.Function) {
		stack = append(stack, fn)
		position, recursive := len(stack), false
		low[fn] = position
		for _, callee := range calls.References(fn) {
			if other := byCallee[callee]; other != nil {
				if low[other] == 0 {
					visit(other)
				}
				low[fn], recursive = min(low[fn], low[other]), recursive || other == fn
			}
		}
		if low[fn] == position {
			members := slices.Clone(stack[position-1:])
			slices.Reverse(members)
			stack = stack[:position-1]
			for _, member := range members {
				low[member] = finished
			}
			groups = append(groups, group{members, recursive || len(members) > 1})
		}
	}
	for _, fn := range funcs {
		if low[fn] == 0 {
			visit(fn)
		}
	}
	return groups
}
