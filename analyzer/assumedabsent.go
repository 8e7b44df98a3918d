package analyzer

func assumedAbsent(r *reporter) {
	for _, a := range r.APIError.Absences {
		r.report(issue{
			at: r.syntax(a.Probe.Pos), callee: a.Probe.Callee,
			message: "any API error from " + a.Probe.Callee + ` is taken for "it does not exist" and leads to ` + a.Create.Callee,
			verdict: delayed("the create fails if the object exists, and the read is not tried again before the next pass"),
			path: []step{
				at(a.Create.Pos, "any failure leads here; create only if apierrors.IsNotFound, and return other errors"),
			},
		})
	}
}
