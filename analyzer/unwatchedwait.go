package analyzer

import (
	"fmt"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/conduct"
	"github.com/reconcilelint/reconcilelint/internal/controller"
	"github.com/reconcilelint/reconcilelint/internal/controller/fault"
	"github.com/reconcilelint/reconcilelint/internal/effect"
	"github.com/reconcilelint/reconcilelint/internal/model"
)

func unwatchedWait(r *reporter) {
	for _, w := range r.Controllers.Unwatched {
		c, kind := w.Controller, w.Object.Kind
		target, owned := controller.Mapped, slices.IndexFunc(r.Controllers.Unowned, func(u fault.Unowned) bool {
			return u.Controller == c && u.Owned.Name == kind && !u.Doubtful
		})
		switch {
		case owned >= 0:
			target = ownerTarget(r.Controllers.Unowned[owned].Controls)
		case w.SharesKey():
			target = controller.Itself
		}
		r.report(issue{
			at: r.here(c.At), callee: kind, stake: awaiting(c, kind, w.Change),
			// One cause gives one finding, under the name that baselines and directives know.
			covered: owned >= 0 && r.cfg.runs(missingWatchRule),
			message: fmt.Sprintf("%s %s, but neither watches that kind nor asks for a requeue", c.Name, describeWait(w.Note)),
			path:    []step{causeStep(w.Note), waitingStep(w.Note), on(r.adviser(c).site(), "%s", r.adviser(c).watch(kind, target, w.Change))},
		})
	}
}

// awaiting is the stake of a controller that needs an event.
func awaiting(c *controller.Controller, kind string, change model.Change) controller.Stake {
	return controller.Stake{Controller: c.ID, Waits: []effect.Wait{{Cause: effect.Written, On: [4]effect.Awaited{{Kind: kind, Change: change}}}}}
}

// describeWait words what a controller does in n.
func describeWait(n conduct.Note) string {
	switch kind := model.ShortKind(n.Object.Kind); {
	case n.Act == conduct.Copies:
		return "copies from the status of the " + kind
	case n.Act == conduct.AwaitsOwnWrite:
		return "returns after it writes the " + kind + "'s " + n.Change.String()
	case n.Act == conduct.AwaitsConflict:
		return "returns when a write of the " + kind + " meets a Conflict"
	case n.Change == model.Created:
		return "waits for the " + kind + " to exist"
	case n.Change == model.StatusChanged:
		return "waits for the status of the " + kind
	default:
		return "waits while the " + kind + " is paused"
	}
}

func causeStep(n conduct.Note) step {
	switch {
	case n.Act == conduct.AwaitsOwnWrite:
		return on(n.Cause, "this changes the %s", n.Change)
	case n.Act == conduct.AwaitsConflict:
		return on(n.Cause, "this fails if someone else has written the object, be it only its status")
	case n.Change == model.Created:
		return on(n.Cause, "the %s may not be there yet", model.ShortKind(n.Object.Kind))
	}
	return on(n.Cause, "this tests the %s", model.ShortKind(n.Object.Kind))
}

func waitingStep(n conduct.Note) step {
	if n.Act == conduct.Copies {
		return on(n.At, "%s is copied here, and no requeue follows", n.By)
	}
	return on(n.At, "this returns with the work undone, and with no requeue")
}
