package contract

import (
	"errors"
	"fmt"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/flow"
	"github.com/reconcilelint/reconcilelint/internal/model"
	"github.com/reconcilelint/reconcilelint/internal/summary"
	"github.com/reconcilelint/reconcilelint/internal/trace"
)

// maxRounds bounds the search for a fixed point.
const maxRounds = 12

var errUnstable = errors.New("its recursion does not settle")

// solve finds the summaries and events of a group whose callees have theirs.
func (c *checker) solve(g group) {
	errs := make([]error, len(g.funcs))
	for changed := true; changed; {
		changed = false
		for i, fn := range g.funcs {
			s := c.summary(trace.CalleeOf(fn))
			before := s.Effects.Size()
			errs[i] = guard(func() error {
				s.Effects = c.flow.Effects.Function(fn)
				return nil
			})
			changed = changed || g.recursive && s.Effects.Size() > before
			if g.recursive && errs[i] == nil {
				s.Contract = new(summary.Contract) // it grows from "never returns"
			}
		}
	}

	events := make([]*flow.Events, len(g.funcs))
	for round, changed := 0, true; changed; round++ {
		changed = false
		for i, fn := range g.funcs {
			if errs[i] != nil {
				continue
			}
			s := c.summary(trace.CalleeOf(fn))
			var contract *summary.Contract
			errs[i] = guard(func() (err error) {
				contract, events[i], err = flow.Walk(c.flow, fn)
				return err
			})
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

// guard turns a panic in f into an error, so that a fault of the analysis costs only what f was about.
func guard(f func() error) (err error) {
	defer func() {
		if r := recover(); r != nil {
			err = fmt.Errorf("internal error: %v", r)
		}
	}()
	return f()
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
	if decl := trace.Declaration(fn); decl != nil {
		name = model.FuncName(decl, c.pass.Pkg)
	}
	c.result.Warnings = append(c.result.Warnings, fmt.Sprintf("%s in %s is not checked: %v", name, c.pass.Pkg.Path(), err))
}
