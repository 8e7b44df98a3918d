package plan

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/domain"
	"github.com/reconcilelint/reconcilelint/internal/summary"
	"github.com/reconcilelint/reconcilelint/internal/trace"
)

// dynamic returns the contract of the unknown function fn.
func (p *Plan) dynamic(fn ssa.Value, s *domain.Shape, name string) *summary.Contract {
	param := 0
	if _, ok := fn.Type().Underlying().(*types.Signature); ok {
		param = trace.Param(p.Func, fn) + 1
	}
	return summary.FromSignature(s, name, param, p.Module)
}

// withCallbacks returns the contract of t for the callbacks that s passes.
func (p *Plan) withCallbacks(s *Call, t Target) *summary.Contract {
	if !slices.ContainsFunc(t.Outcomes, func(o summary.Outcome) bool { return o.Callback.Param > 0 }) {
		return t.Contract
	}
	var outcomes []summary.Outcome
	passed := make(map[int][]Target)
	for _, o := range t.Outcomes {
		param := o.Callback.Param
		if param == 0 {
			outcomes = append(outcomes, o)
			continue
		}
		if passed[param] == nil {
			passed[param] = p.callbacks(s, t, param)
		}
		for _, callback := range passed[param] {
			for _, inner := range callback.Outcomes {
				if o, ok := summary.Substitute(t.Shape, o, callback.Shape, inner); ok {
					outcomes = append(outcomes, o)
				}
			}
		}
	}
	return &summary.Contract{Outcomes: summary.Distinct(outcomes), Keeps: t.Keeps, Picks: t.Picks}
}

// callbacks returns the functions that s may pass to t for the given parameter.
func (p *Plan) callbacks(s *Call, t Target, param int) []Target {
	arg := trace.Arg(s.CallCommon, t.Sig, param-1)
	if arg == nil {
		return nil
	}
	// The callback's pairs are the caller's to honour only if t hands them on.
	forwards := !slices.ContainsFunc(t.Outcomes, func(o summary.Outcome) bool {
		c := o.Callback
		return c.Param == param && c.Requeue && c.Error && !c.ForwardsResult
	})
	var targets []Target
	callees := p.Calls.Func(arg).All()
	for _, callee := range callees {
		if c := p.Contract(callee); c != nil {
			targets = append(targets, Target{Shape: p.Shape(callee.Signature()), Contract: c})
		}
		if forwards {
			s.Callees = append(s.Callees, callee)
		}
	}
	if len(callees) > 0 && len(targets) == len(callees) {
		return targets
	}
	shape := p.Shape(arg.Type().Underlying().(*types.Signature))
	c := p.dynamic(arg, shape, t.Name)
	if len(callees) > 0 { // known, but not what they return
		c.Outcomes = slices.DeleteFunc(c.Outcomes, func(o summary.Outcome) bool { return len(o.Made) > 0 })
	}
	return []Target{{Shape: shape, Contract: c}}
}
