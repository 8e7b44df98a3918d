package contract

import (
	"fmt"
	"path/filepath"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller"
	"github.com/reconcilelint/reconcilelint/internal/finding"
	"github.com/reconcilelint/reconcilelint/internal/model"
	"github.com/reconcilelint/reconcilelint/internal/plan"
	"github.com/reconcilelint/reconcilelint/internal/trace"
)

// findUnfollowed names the reconcilers whose Result comes from where the walk cannot see,
// so that silence about them is not taken for a clean bill.
func (c *checker) findUnfollowed() {
	r := c.result
	r.View.Unfollowed = make(map[string]finding.Position)
	for _, fn := range c.funcs {
		callee := trace.CalleeOf(fn)
		contract, shape := c.summary(callee).Contract, c.pkg.Shape(fn.Signature)
		if contract == nil || !shape.HasResult() || trace.InTest(fn) {
			continue
		}
		runs := func(c controller.Controller) bool { return slices.Contains(c.Entries, callee.ID()) }
		isEntry := callee.Func != nil && model.IsReconcile(callee.Func) && model.TakesRequest(fn.Signature) || slices.ContainsFunc(r.View.Controllers, runs)
		if at := contract.Unfollowed(shape); at.IsValid() && isEntry {
			r.View.Unfollowed[callee.ID()] = at
			r.Notices = append(r.Notices, fmt.Sprintf("the Result that %s in %s returns at %s:%d cannot be followed, so a requeue lost on its way there is not found",
				plan.NameOf(callee, c.pass.Pkg), c.pass.Pkg.Path(), filepath.Base(at.File), at.Line))
		}
	}
}
