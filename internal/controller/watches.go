package controller

import (
	"cmp"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/effect"
	"github.com/reconcilelint/reconcilelint/internal/finding"
	"github.com/reconcilelint/reconcilelint/internal/model"
)

// Unwatched is a kind of object that is given an owner whose controller does not watch it.
type Unwatched struct {
	Controller *Controller
	Owned      string
	At         finding.Position // where the owner is set
}

// FindUnwatched returns those of owns that none of the owner's controllers watches.
func FindUnwatched(controllers []Controller, owns []effect.Ownership) []Unwatched {
	var found []Unwatched
	for _, o := range owns {
		isOwner := func(c Controller) bool { return c.For != "" && c.For == o.Owner.Name }
		first := slices.IndexFunc(controllers, isOwner)
		if first < 0 || !controllers[first].Built || o.Owned.Name == "" || slices.ContainsFunc(controllers, func(c Controller) bool {
			return isOwner(c) && (!c.IsComplete() || slices.ContainsFunc(c.Watches, func(w Watch) bool {
				return w.Call != "For" && model.SameKind(w.Kind, o.Owned.Name)
			}))
		}) {
			continue
		}
		u := Unwatched{&controllers[first], o.Owned.Name, o.At}
		if !slices.ContainsFunc(found, func(other Unwatched) bool { return other.Controller == u.Controller && other.Owned == u.Owned }) {
			found = append(found, u)
		}
	}
	slices.SortStableFunc(found, func(a, b Unwatched) int { return cmp.Compare(a.Owned, b.Owned) })
	return found
}
