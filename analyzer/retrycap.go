package analyzer

import "cmp"

func retryCap(r *reporter) {
	for _, c := range r.Caps {
		r.report(issue{
			at: r.syntax(c.Pos), callee: "NumRequeues",
			message: "a key that still fails is dropped once NumRequeues reaches its cap of " + cmp.Or(c.Limit, "retries") +
				", and waits for the next event or resync",
			path: []step{at(c.End, "the key is not queued again on the way here; keep calling AddRateLimited, whose delay is already bounded")},
		})
	}
}
