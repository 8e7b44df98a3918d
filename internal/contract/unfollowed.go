package contract

import (
	"fmt"
	"path/filepath"

	"github.com/reconcilelint/reconcilelint/internal/finding"
	"github.com/reconcilelint/reconcilelint/internal/model"
	"github.com/reconcilelint/reconcilelint/internal/plan"
	"github.com/reconcilelint/reconcilelint/internal/trace"
)

// findUnfollowed names the reconcilers whose Result comes from where the walk cannot see,
// so that silence about them is not taken for a clean bill.
func (c *checker) findUnfollowed() {
	r := c.result
	entries := make(map[string]bool)
	for _, c := range r.View.Controllers {
		for _, entry := range c.Entries {
			entries[entry] = true
		}
	}
	for _, fn := range c.funcs {
		callee := trace.CalleeOf(fn)
		contract, shape := c.summary(callee).Contract, c.pkg.Shape(fn.Signature)
		if contract == nil || !shape.HasResult() || trace.InTest(fn) {
			continue
		}
		isEntry := callee.Func != nil && model.IsReconcile(callee.Func) && model.TakesRequest(fn.Signature) || entries[callee.ID()]
		if at := contract.Unfollowed(shape); at.IsValid() && isEntry {
			r.View.Unfollowed[callee.ID()] = at
			name := plan.NameOf(callee, c.pass.Pkg)
			r.Skipped = append(r.Skipped, finding.Skip{
				Message: fmt.Sprintf("the Result that %s in %s returns at %s:%d cannot be followed, so a requeue lost on its way there is not found",
					name, c.pass.Pkg.Path(), filepath.Base(at.File), at.Line),
				Package: c.pass.Pkg.Path(), Function: name, Pos: at, Partial: true,
			})
		}
	}
}
