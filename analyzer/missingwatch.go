package analyzer

import (
	"fmt"
	"path"
)

func missingWatch(r *reporter) {
	for _, u := range r.Unwatched {
		owned, owner := kindName(u.Owned), kindName(u.Owner)
		r.report(issue{
			at: r.syntax(u.Chain), callee: u.Owned,
			message: fmt.Sprintf("%s is given an owner of type %s, but that controller has no Owns or Watches for it", owned, owner),
			path: []step{
				{site: u.At, message: "the owner is set here"},
				at(u.Chain, "add Owns for %s, so that a change to one reconciles its owner", u.Owned),
			},
		})
	}
}

// kindName returns the Name of "path.Name".
func kindName(name string) string { return path.Ext(name)[1:] }
