package analyzer

import (
	"fmt"

	"github.com/reconcilelint/reconcilelint/internal/controller"
	"github.com/reconcilelint/reconcilelint/internal/model"
)

func missingWatch(r *reporter) {
	for _, u := range r.Unwatched {
		owned, owner := model.ShortKind(u.Owned), model.ShortKind(u.Controller.For)
		r.report(issue{
			at: r.syntax(u.Chain), callee: u.Owned, stake: controller.Stake{Controller: u.Controller.ID},
			message: fmt.Sprintf("%s is given an owner of type %s, but that controller has no Owns or Watches for it", owned, owner),
			path: []step{
				{site: u.At, message: "the owner is set here"},
				at(u.Chain, "add Owns for %s, so that a change to one reconciles its owner", u.Owned),
			},
		})
	}
}
