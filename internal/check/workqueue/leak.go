package workqueue

import (
	"cmp"
	"go/token"

	"github.com/reconcilelint/reconcilelint/internal/check/obligation"
	"github.com/reconcilelint/reconcilelint/internal/domain"
	"github.com/reconcilelint/reconcilelint/internal/effect"
	"github.com/reconcilelint/reconcilelint/internal/interp"
)

// A Leak is a workqueue key that a path does not release.
type Leak struct {
	Get     token.Pos
	Missing string    // "Done" or "Forget"
	End     token.Pos // the return, or Get again
	Retry   token.Pos // for Forget, the call that counts failures
}

// An item is what a path has done since it took a key.
type item struct {
	ops               effect.QueueOps
	succeeded, failed bool // it has seen a nil error, a non-nil one
}

// findLeak looks at all the paths from one Get.
func (c *checker) findLeak(o *obligation.Obligation) {
	var (
		noDone, noForget, noError *ending // the first path without each; noForget is a successful one
		retry                     token.Pos
		forgets, forgetsOnSuccess bool
	)
	step := func(it item, m interp.Mark) item {
		if c.ops(m)&effect.AddRateLimited != 0 && !retry.IsValid() {
			retry = c.Call(m.Instr).Pos()
		}
		return item{it.ops | c.ops(m), it.succeeded || m.Kind == interp.FoundNil, it.failed || m.Kind == interp.FoundNonNil}
	}
	handle(c, o, step, func(it item, end ending) {
		if it.ops&effect.Done == 0 {
			noDone = cmp.Or(noDone, &end)
		}
		clean := !it.failed && end.err.May == domain.Zero
		if clean {
			noError = cmp.Or(noError, &end)
		}
		if it.ops&effect.Forget != 0 {
			forgets, forgetsOnSuccess = true, forgetsOnSuccess || clean && it.succeeded
		} else if clean && it.succeeded && it.ops&adds == 0 {
			noForget = cmp.Or(noForget, &end)
		}
	})
	if !forgets {
		noForget = cmp.Or(noForget, noError) // a helper may test the error in its place
	}
	switch get := o.Origin.Pos(); {
	case noDone != nil:
		c.faults.Leaks = append(c.faults.Leaks, Leak{Get: get, Missing: "Done", End: noDone.pos})
	case noForget != nil && retry.IsValid() && !forgetsOnSuccess:
		c.faults.Leaks = append(c.faults.Leaks, Leak{get, "Forget", noForget.pos, retry})
	}
}
