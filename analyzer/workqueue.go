package analyzer

import (
	"github.com/reconcilelint/reconcilelint/internal/controller"
	"github.com/reconcilelint/reconcilelint/internal/finding"
)

func workqueue(r *reporter) {
	for _, leak := range r.Queue.Leaks {
		i := issue{at: r.syntax(leak.Get), callee: leak.Missing, strict: r.supportsTests()}
		if leak.Missing == "Done" {
			i.message = "a path from Get does not call Done, so the queue never hands that key out again"
			i.verdict = controller.Verdict{Impact: finding.Stuck, Reason: "no event or resync helps a key that is never done"}
			i.path = []step{at(leak.End, "the path ends here; defer Done straight after the shutdown test, in a function that handles one key")}
		} else {
			i.message = "success does not call Forget, so the failures that AddRateLimited counts add up and the backoff keeps growing"
			i.verdict = delayed("each later failure of the key waits longer")
			i.path = []step{
				at(leak.Retry, "a failure is counted here"),
				at(leak.End, "success ends here; call Forget with the key first"),
			}
		}
		r.report(i)
	}
}
