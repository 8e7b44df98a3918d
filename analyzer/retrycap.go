package analyzer

func retryCap(r *reporter) {
	for _, c := range r.Queue.Caps {
		limit := ""
		if c.Limit != "" {
			limit = " of " + c.Limit
		}
		r.report(issue{
			at: r.syntax(c.Pos), callee: "NumRequeues",
			message: "a key that still fails is dropped once NumRequeues reaches its cap" + limit + ", and waits for the next event or resync",
			path:    []step{at(c.End, "the key is not queued again on the way here; keep calling AddRateLimited, whose delay is already bounded")},
		})
	}
}
