package analyzer

import "fmt"

func terminalError(r *reporter) {
	for _, t := range r.APIError.Terminals {
		err := "any API error"
		switch {
		case t.Reason != "":
			err = "a " + t.Reason + " error"
		case t.Classified:
			err = "an API error"
		}
		r.report(issue{
			at: r.syntax(t.Pos), callee: t.From.Callee, stake: waiting(t.From.Wait),
			message: fmt.Sprintf("%s from %s is made terminal with %s, though it may pass", err, t.From.Callee, t.By),
			path: []step{
				at(t.From.Pos, "the error comes from here"),
				at(t.Pos, "this ends the retries; return the error as it is, unless it is Invalid or BadRequest"),
			},
		})
	}
}
