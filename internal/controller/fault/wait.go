package fault

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/conduct"
	"github.com/reconcilelint/reconcilelint/internal/controller"
	"github.com/reconcilelint/reconcilelint/internal/controller/filter"
	"github.com/reconcilelint/reconcilelint/internal/effect"
	"github.com/reconcilelint/reconcilelint/internal/model"
)

// Filtered is a change that is needed, and that predicates drop.
type Filtered struct {
	Controller *controller.Controller
	Watches    []controller.Watch // several only if WithEventFilter drops it for all
	Change     model.Change
	// Note shows the need. If its place is invalid, the watches themselves do.
	Note conduct.Note
}

// IsShared reports whether the change would pass but for WithEventFilter.
func (f Filtered) IsShared() bool { return f.Watches[0].Alone[f.Change] != filter.No }

func (f *Faults) findWaits(c subject, all []controller.Controller) {
	// Where the keys are wrong, that is the cause.
	if c.polls || c.For == "" || slices.ContainsFunc(f.Broken, func(b Broken) bool { return b.Controller == c.Controller }) {
		return
	}
	for _, n := range c.Notes {
		// A source that cannot be read is there for other objects than the controller's own.
		if own := c.isOwn(n.Object.Kind); n.Object.Kind == "" || !c.awaits(n) || own && c.Judged || !own && !c.IsComplete() {
			continue
		}
		switch watches := c.watchesOf(n.Object.Kind); {
		case len(watches) == 0 && c.isToldBy(n.Object.Kind, all):
		case len(watches) == 0:
			if !slices.ContainsFunc(f.Unwatched, func(u Noted) bool { return u.Controller == c.Controller && u.Object == n.Object }) {
				f.Unwatched = append(f.Unwatched, Noted{c.Controller, n})
			}
		case !slices.ContainsFunc(watches, func(w controller.Watch) bool { return w.Lets(n.Change) || w.Flaw > filter.NoGeneration }):
			f.addFiltered(Filtered{c.Controller, watches[:1], n.Change, n})
		}
	}
}

// awaits reports whether n shows that c needs an event.
func (c subject) awaits(n conduct.Note) bool {
	kind := n.Object.Kind
	switch n.Act {
	case conduct.AwaitsOwnWrite, conduct.AwaitsConflict:
		return c.isOwn(kind)
	case conduct.Waits:
		if n.Change == model.Created && (!c.names(n) || c.accesses(kind, model.Verb.Creates) || len(c.notes(conduct.Needs, kind)) > 0) {
			return false
		}
		if n.Change == model.StatusChanged && c.onlyReportsTo(kind) {
			return false
		}
		// Where it polls for one state of that status and stops at another, the second is final.
		if n.Change == model.StatusChanged && len(c.notes(conduct.Polls, kind)) > 0 && !c.IsWatching(kind) {
			return false
		}
	case conduct.Copies:
		// Once a poll has seen it ready, a status mostly stays as it is.
		if !c.isOwn(n.Other.Kind) || len(c.notes(conduct.Polls, kind)) > 0 || model.SameKind(kind, model.Pod) && c.hearsOfPods() {
			return false
		}
	default:
		return false
	}
	// An owner is there before the object, and takes the object with it.
	isOwner := slices.ContainsFunc(c.notes(conduct.Fetches, kind), func(n conduct.Note) bool { return n.Key.From&conduct.FromOwner != 0 })
	return !c.isOwn(kind) && !isOwner && !model.IsFixture(kind) && c.accesses(kind, model.Verb.Reads)
}

// onlyReportsTo reports whether the status of kind is all that c writes. So it tests that status to see what is new, and not to wait.
func (c subject) onlyReportsTo(kind string) bool {
	isReport := func(a effect.Access) bool { return a.Verb == model.VerbStatus && model.SameKind(a.Name, kind) }
	return slices.ContainsFunc(c.Effects.Accesses, isReport) &&
		!slices.ContainsFunc(c.Effects.Accesses, func(a effect.Access) bool { return a.Verb.Writes() && !isReport(a) && !model.IsEvent(a.Name) })
}

// hearsOfPods reports whether c is woken by the status of a kind that makes Pods, which sums theirs up.
func (c subject) hearsOfPods() bool {
	return slices.ContainsFunc(c.Watches, func(w controller.Watch) bool {
		return model.RunsPods(w.Kind) && !model.SameKind(w.Kind, model.Pod) && w.Lets(model.StatusChanged)
	})
}

// isToldBy reports whether the controller of kind wakes c: it lists the objects of c's own, and writes to them.
func (c subject) isToldBy(kind string, all []controller.Controller) bool {
	return slices.ContainsFunc(c.watchesOf(c.For), func(w controller.Watch) bool { return w.Lets(model.StatusChanged) }) &&
		slices.ContainsFunc(all, func(other controller.Controller) bool {
			teller := subject{Controller: &other}
			return teller.isOwn(kind) && teller.accesses(c.For, lists) && teller.accesses(c.For, model.Verb.Updates)
		})
}

// addFiltered adds found, unless the same predicates are already at fault.
func (f *Faults) addFiltered(found Filtered) {
	for i, old := range f.Filtered {
		switch w := found.Watches[0]; {
		case old.Controller != found.Controller:
		case old.Watches[0].At == w.At && old.Watches[0].Kind == w.Kind:
			return
		case old.IsShared() && found.IsShared() && old.Change == found.Change && !old.Note.At.IsValid():
			f.Filtered[i].Watches = append(slices.Clip(old.Watches), w)
			return
		}
	}
	f.Filtered = append(f.Filtered, found)
}

// SharesKey reports whether the object of n is always fetched by the key of the request.
func (n Noted) SharesKey() bool {
	c := subject{Controller: n.Controller}
	fetches := c.notes(conduct.Fetches, n.Object.Kind)
	return len(fetches) > 0 && !c.accesses(n.Object.Kind, lists) &&
		!slices.ContainsFunc(fetches, func(n conduct.Note) bool { return n.Key.From != conduct.FromRequest })
}
