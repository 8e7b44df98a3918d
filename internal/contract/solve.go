package contract

import (
	"errors"
	"fmt"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/check"
	"github.com/reconcilelint/reconcilelint/internal/finding"
	"github.com/reconcilelint/reconcilelint/internal/interp"
	"github.com/reconcilelint/reconcilelint/internal/model"
	"github.com/reconcilelint/reconcilelint/internal/summary"
	"github.com/reconcilelint/reconcilelint/internal/trace"
)

// maxRounds bounds the search for a fixed point.
const maxRounds = 12

var errUnstable = errors.New("its recursion does not settle")

func (c *checker) solveAll(groups []group) {
	for _, g := range groups {
		for _, fn := range g.funcs {
			c.groups[trace.CalleeOf(fn)] = g.funcs[0]
		}
		c.solve(g)
	}
}

// solve finds the summaries and faults of a group whose callees have theirs.
func (c *checker) solve(g group) {
	errs := make([]error, len(g.funcs))
	for changed := true; changed; {
		changed = false
		for i, fn := range g.funcs {
			s := c.summary(trace.CalleeOf(fn))
			before := s.Effects
			errs[i] = guard(func() error {
				s.Effects = c.pkg.Effects.Function(fn)
				return nil
			})
			changed = changed || g.recursive && !s.Effects.Equal(before)
			if g.recursive && errs[i] == nil {
				s.Contract = new(summary.Contract) // it grows from "never returns"
			}
		}
	}

	for round, changed := 0, true; changed; round++ {
		changed = false
		for i, fn := range g.funcs {
			if errs[i] != nil {
				continue
			}
			s := c.summary(trace.CalleeOf(fn))
			var contract *summary.Contract
			errs[i] = guard(func() (err error) {
				contract, err = c.walk(fn)
				return err
			})
			if g.recursive && !contract.Equal(s.Contract) {
				if changed = true; round >= maxRounds {
					contract, errs[i] = nil, errUnstable
				}
			}
			s.Contract = contract
		}
	}

	for i, fn := range g.funcs {
		if errs[i] == nil && c.result.Relevant {
			errs[i] = guard(func() error {
				c.summary(trace.CalleeOf(fn)).Story = c.stories.Read(fn, c.walked[fn].endings)
				return nil
			})
		}
		if errs[i] != nil {
			c.warn(fn, errs[i])
			delete(c.walked, fn)
		}
	}
}

// walked is what is kept of a function once its graph is gone.
type walked struct {
	faults    check.Faults
	endings   check.Endings
	unreached []*ssa.Function // its closures that no path makes
}

// walk checks fn, and returns its contract if it has one.
func (c *checker) walk(fn *ssa.Function) (*summary.Contract, error) {
	p := c.pkg.Plan(fn)
	if p == nil {
		return nil, nil
	}
	g, err := interp.Walk(p)
	if err != nil {
		return nil, err
	}
	faults, endings, contract := check.Function(g)
	c.walked[fn] = walked{faults, endings, unreachedIn(g)}
	return contract, nil
}

// unreachedIn returns the closures that no path of g makes.
func unreachedIn(g *interp.Graph) []*ssa.Function {
	reached := make(map[*ssa.BasicBlock]bool)
	for _, n := range g.Nodes {
		reached[n.At.Block] = true
	}
	var unreached []*ssa.Function
	for _, fn := range g.Funcs() {
		for _, anon := range fn.AnonFuncs {
			if !slices.ContainsFunc(*anon.Referrers(), func(use ssa.Instruction) bool { return reached[use.Block()] }) {
				unreached = append(unreached, anon)
			}
		}
	}
	return unreached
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

// gather adds up the faults of funcs, in which each closure follows its parent.
func (c *checker) gather(funcs []*ssa.Function) {
	unreached := make(map[*ssa.Function]bool)
	for _, fn := range funcs {
		unreached[fn] = unreached[fn] || unreached[fn.Parent()]
		if !unreached[fn] {
			c.result.Add(c.walked[fn].faults)
			for _, closure := range c.walked[fn].unreached {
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
	c.result.Skipped = append(c.result.Skipped, finding.Skip{
		Message: fmt.Sprintf("%s in %s is not checked: %v", name, c.pass.Pkg.Path(), err),
		Package: c.pass.Pkg.Path(), Function: name, Pos: finding.PositionOf(c.pass.Fset, fn.Pos()),
	})
}
