package analyzer

import (
	"fmt"

	"github.com/reconcilelint/reconcilelint/internal/controller"
	"github.com/reconcilelint/reconcilelint/internal/model"
)

const missingWatchRule = "missingwatch"

func missingWatch(r *reporter) {
	for _, u := range r.Controllers.Unowned {
		c, kind := u.Controller, u.Owned.Name
		owned, owner := model.ShortKind(kind), model.ShortKind(c.For)
		i := issue{
			at: r.here(c.At), callee: kind, strict: u.Doubtful || u.Ignoring == nil && r.isLeftOut(r.here(c.At), owned), stake: controller.Stake{Controller: c.ID},
			message: fmt.Sprintf("%s is given an owner of type %s, but that controller has no Owns or Watches for it", owned, owner),
			path:    []step{on(u.At, "the owner is set here")},
		}
		for _, w := range r.Controllers.Unwatched {
			if w.Controller == c && w.Object.Kind == kind {
				i.path = append(i.path, waitingStep(w.Note))
			}
		}
		advice := r.adviser(c).watch(kind, ownerTarget(u.Controls), model.StatusChanged)
		if u.Ignoring == nil {
			i.path = append(i.path, on(r.adviser(c).site(), "so that a change to one reconciles its owner, %s", advice))
		} else {
			i.message = fmt.Sprintf("%s is given an owner of type %s that is not its controller, so %s never wakes it", owned, owner, u.Ignoring)
			i.path = append(i.path, on(u.Ignoring.At, "this heeds only a controller, as SetControllerReference makes one; or in its place %s", advice))
		}
		r.report(i)
	}
}

func ownerTarget(controls bool) controller.Target {
	if controls {
		return controller.ControllingOwner
	}
	return controller.EveryOwner
}
