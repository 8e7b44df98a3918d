package apierror

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/domain"
	"github.com/reconcilelint/reconcilelint/internal/plan"
	"github.com/reconcilelint/reconcilelint/internal/summary"
	"github.com/reconcilelint/reconcilelint/internal/trace"
)

// findAbandoned reads from the code what the graph of a long function has forgotten.
// Accumulators multiply its states so fast that a join can fall between a call and its test:
//
//	upgraded := upgrade(ctx)
//	if upgraded.HasError() { return NewResults() }
func (c *checker) findAbandoned() {
	if c.Own.In != domain.InAccumulator || len(c.Own.Outputs) > c.Own.NumReturned {
		return
	}
	succeeds := make(map[*ssa.Return]bool) // on every path
	for _, e := range c.Exits {
		so, seen := succeeds[e.Return]
		succeeds[e.Return] = (so || !seen) && e.Done && e.Err.May == domain.Zero
	}
	for ret, always := range succeeds {
		arm := ret.Block()
		if !always || len(arm.Preds) != 1 || arm.Preds[0].Succs[0] != arm || c.acts(arm) {
			continue
		}
		test := c.callOf(trace.Condition(arm.Preds[0]))
		if test == nil || len(test.Operands) != 1 || len(test.Targets) != 1 || !showsError(test.Targets[0]) {
			continue
		}
		if made := c.callOf(test.Operands[0]); made != nil && isCarried(made) && len(made.Effects.Accesses) > 0 {
			found := Swallow{Return: ret.Pos(), From: c.apiCall(made, false), Func: c.Func, Decides: true, Carried: true, Quiet: true}
			found.Subject, _ = subjectOf(made)
			c.faults.Swallows = append(c.faults.Swallows, found)
		}
	}
}

// showsError reports whether t says yes only to a carrier with an error in it.
func showsError(t plan.Target) bool {
	return len(t.Results) == 1 && len(t.Results[0]) == 1 && !slices.ContainsFunc(t.Outcomes, func(o summary.Outcome) bool {
		return o.Value(0).May != domain.Zero && !slices.ContainsFunc(o.Given, func(g summary.Assumption) bool {
			class := t.Inputs[g.Input].Class
			return g.May == domain.Positive && (class == domain.ErrorLeaf || class == domain.LengthLeaf)
		})
	})
}
