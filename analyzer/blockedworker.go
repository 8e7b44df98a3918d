package analyzer

import "fmt"

func blockedWorker(r *reporter) {
	for _, n := range r.Controllers.Blocked {
		c := n.Controller
		r.report(issue{
			at: r.here(n.At, n.Via, c.At), callee: n.By,
			message: fmt.Sprintf("%s waits for the cluster with no limit, inside a pass of %s", n.By, c.Name),
			path: []step{
				on(n.Via, "the pass gets there through this call"),
				on(n.At, "this waits for as long as it takes; return ctrl.Result{RequeueAfter: ...} instead, or use wait.PollUntilContextTimeout"),
			},
			verdict: stuck("until the wait ends, the worker handles neither another object nor a change to this one"),
		})
	}
}
