package analyzer

func swallowedError(r *reporter) {
	for _, s := range r.Swallows {
		r.report(issue{
			at: r.syntax(s.Return), callee: s.From.Callee,
			message: "API error from " + s.From.Callee + " is answered with no error and no requeue, so it is not retried",
			path: []step{
				at(s.From.Pos, "this can fail for a reason that passes, such as a timeout"),
				at(s.Return, "return the error, or first test for the kind that is expected, as with apierrors.IsNotFound"),
			},
		})
	}
}
