package analyzer

import (
	"go/token"

	"github.com/reconcilelint/reconcilelint/internal/check/requeue"
)

func discardedResult(r *reporter) {
	reported, again := make(map[token.Pos]bool), r.askedAgain()
	for _, d := range r.Requeue.Drops {
		if d.Cause == requeue.NeverBound {
			reported[d.Pos] = true
			what, can, where := "Result", "ask for a requeue", asks(d.Made, d.Pos)
			if d.InError {
				what = "error"
			} else if d.Fails {
				can, where = "hold an error", at(d.Pos, "%s returns its error inside its Result", d.Callee)
			}
			i := issue{
				at: r.syntax(d.Pos), callee: d.Callee, stake: waiting(d.Waits...), strict: again[d.Pos] || d.Fails && r.isLegacy(d.Pos, d.Callee),
				message: what + " of " + d.Callee + " is discarded, but it can " + can,
				path:    []step{where, r.dropped(d)},
			}
			if d.Requeues {
				i.verdict = delayed("the function goes on as if the call had succeeded, and the retry waits for another requeue")
			}
			r.report(i)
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
