package analyzer

import (
	"go/token"

	"github.com/reconcilelint/reconcilelint/internal/check/requeue"
)

func discardedResult(r *reporter) {
	reported := make(map[token.Pos]bool)
	for _, d := range r.Requeue.Drops {
		if d.Cause == requeue.NeverBound {
			reported[d.Pos] = true
			r.report(issue{
				at: r.syntax(d.Pos), callee: d.Callee, stake: waiting(d.Waits...),
				message: "Result of " + d.Callee + " is discarded, but it can ask for a requeue",
				path:    []step{asks(d.Made, d.Pos), dropped(d)},
			})
		}
	}
	for _, d := range r.Requeue.Discards {
		if !reported[d.Pos] {
			r.report(issue{
				at: r.syntax(d.Pos), callee: d.Callee, strict: true,
				verdict: minor("no path was found on which a requeue is lost"),
				message: "Result of " + d.Callee + " is discarded",
				path:    []step{at(d.Pos, "keep the Result, and return it if it is not zero")},
			})
		}
	}
}
