package contract

import (
	"errors"
	"fmt"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/flow"
	"github.com/reconcilelint/reconcilelint/internal/model"
	"github.com/reconcilelint/reconcilelint/internal/trace"
)

// A group is a set of functions that refer to each other.
type group struct {
	funcs     []*ssa.Function
	recursive bool
}

// calleesFirst returns the strongly connected components of the references
// among funcs, each after those that it refers to (Tarjan's algorithm).
func calleesFirst(funcs []*ssa.Function) []group {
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
		for _, callee := range references(fn) {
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

// references returns the functions that fn names or is seen to call.
func references(fn *ssa.Function) []trace.Callee {
	var callees []trace.Callee
	var operands []*ssa.Value
	for _, block := range fn.Blocks {
		for _, instr := range block.Instrs {
			operands = instr.Operands(operands[:0])
			for _, operand := range operands {
				if other, ok := (*operand).(*ssa.Function); ok {
					callees = append(callees, trace.CalleeOf(other))
				}
			}
			if call, ok := instr.(ssa.CallInstruction); ok && call.Common().StaticCallee() == nil {
				callees = append(callees, trace.Callees(call.Common())...)
			}
		}
	}
	return callees
}

// maxRounds bounds the search for a fixed point.
const maxRounds = 12

var errUnstable = errors.New("its recursion does not settle")

// solve finds the summaries and events of a group whose callees have theirs.
func (c *checker) solve(g group) {
	for changed := true; changed; {
		changed = false
		for _, fn := range g.funcs {
			s := c.summary(trace.CalleeOf(fn))
			effects := c.flow.Effects.Function(fn)
			changed = changed || g.recursive && effects.Size() > s.Effects.Size()
			s.Effects = effects
			if g.recursive {
				s.Contract = new(flow.Contract) // it grows from "never returns"
			}
		}
	}

	events := make([]*flow.Events, len(g.funcs))
	errs := make([]error, len(g.funcs))
	for round, changed := 0, true; changed; round++ {
		changed = false
		for i, fn := range g.funcs {
			if errs[i] != nil {
				continue
			}
			s := c.summary(trace.CalleeOf(fn))
			var contract *flow.Contract
			contract, events[i], errs[i] = c.flow.Walk(fn)
			if g.recursive && !contract.Equal(s.Contract) {
				if changed = true; round >= maxRounds {
					contract, events[i], errs[i] = nil, nil, errUnstable
				}
			}
			s.Contract = contract
		}
	}

	for i, fn := range g.funcs {
		if errs[i] != nil {
			c.warn(fn, errs[i])
		} else if events[i] != nil {
			// A function that calls itself is no less an entry point.
			events[i].Calls = slices.DeleteFunc(events[i].Calls, func(callee trace.Callee) bool {
				return slices.ContainsFunc(g.funcs, func(member *ssa.Function) bool { return trace.CalleeOf(member) == callee })
			})
			c.events[fn] = events[i]
		}
	}
}

// gather adds up the events of funcs, in which each closure follows its parent.
func (c *checker) gather(funcs []*ssa.Function) {
	unreached := make(map[*ssa.Function]bool)
	for _, fn := range funcs {
		unreached[fn] = unreached[fn] || unreached[fn.Parent()]
		if events := c.events[fn]; events != nil && !unreached[fn] {
			c.result.Add(events)
			for _, closure := range events.Unreached {
				unreached[closure] = true
			}
		}
	}
}

func (c *checker) warn(fn *ssa.Function, err error) {
	name := "a function literal"
	if decl := flow.Declaration(fn); decl != nil {
		name = model.FuncName(decl, c.pass.Pkg)
	}
	c.result.Warnings = append(c.result.Warnings, fmt.Sprintf("%s in %s is not checked: %v", name, c.pass.Pkg.Path(), err))
}
