package analyzer

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/conduct"
	"github.com/reconcilelint/reconcilelint/internal/model"
)

func endlessRetry(r *reporter) {
	for _, n := range r.Controllers.Endless {
		kind := cmp.Or(model.ShortKind(n.Object.Kind), "object")
		message := fmt.Sprintf("NotFound of the request's own %s is returned as an error, so a deleted one is retried for ever", kind)
		advice := "this returns the error; return client.IgnoreNotFound(err), and use %w in any wrap on the way"
		if n.Act == conduct.PollsMissing {
			message, advice = "a deleted "+kind+" is polled for ever", "this asks for a requeue; return an empty Result if apierrors.IsNotFound(err)"
		}
		r.report(issue{
			at: r.here(n.At, n.Via, n.Controller.At), callee: n.Object.Kind, message: message,
			path:    []step{goneStep(n.Note), on(n.Cause, "%s", advice)},
			verdict: delayed("the key is retried for as long as the process runs"),
		})
	}
	for _, h := range r.Controllers.Held {
		first, own := h.Needs[0], model.ShortKind(h.Controller.For)
		i := issue{at: r.here(first.At, first.Via, h.Controller.At), callee: h.Controller.For, verdict: stuck("the deletion is retried, and cannot finish")}
		var kinds []string
		for _, n := range h.Needs {
			kinds, i.path = append(kinds, model.ShortKind(n.Object.Kind)), append(i.path, goneStep(n))
		}
		i.message = fmt.Sprintf("the %s keeps its finalizer for ever if the %s is already gone", own, strings.Join(kinds, " or the "))
		i.path = append(i.path, on(first.Cause, "this is then never reached; while the %s is being deleted, go on if apierrors.IsNotFound(err)", own))
		r.report(i)
	}
}

func goneStep(n conduct.Note) step {
	return on(n.At, "this fails with NotFound once the %s is deleted", cmp.Or(model.ShortKind(n.Object.Kind), "object"))
}
