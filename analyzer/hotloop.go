package analyzer

import (
	"fmt"

	"github.com/reconcilelint/reconcilelint/internal/model"
)

func hotLoop(r *reporter) {
	for _, n := range r.Controllers.Hot {
		c := n.Controller
		r.report(issue{
			at: r.here(n.At, n.Via, c.At), callee: n.By,
			message: fmt.Sprintf("every pass puts the time in the status of the %s (%s), which wakes the next pass", model.ShortKind(c.For), n.By),
			path: []step{
				on(n.At, "the time is set here; set it only when something else has changed"),
				on(n.Cause, "this writes it"),
				on(c.At, "no predicate drops that event; or give For builder.WithPredicates(predicate.GenerationChangedPredicate{})"),
			},
			verdict: delayed("a time is stored in whole seconds, so it loops only while a pass takes about a second or more"),
		})
	}
}
