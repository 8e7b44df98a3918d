package fault

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/conduct"
	"github.com/reconcilelint/reconcilelint/internal/controller"
	"github.com/reconcilelint/reconcilelint/internal/effect"
	"github.com/reconcilelint/reconcilelint/internal/model"
)

// Unowned is a kind that is given an owner whom its events do not reach.
type Unowned struct {
	Controller *controller.Controller
	effect.Ownership
	// Ignoring is a watch of the kind that heeds only a controlling owner, if there is one.
	Ignoring *controller.Watch
	// Doubtful says that no pass is seen to set the owner, that an event would be of no use, or that a poll or another controller stands in.
	Doubtful bool
}

// findUnowned looks at the owners that the passes of c set.
func (f *Faults) findUnowned(c subject, all []controller.Controller) {
	if len(c.Handlers) > 0 {
		return // a client-go worker
	}
	// An owner whose kind cannot be told is mostly the object of the pass, kept in a helper.
	owns := slices.DeleteFunc(slices.Clone(c.Effects.Owns), func(o effect.Ownership) bool {
		return !c.isOwn(o.Owner.Name) && (o.Owner.Name != "" || c.isOwn(o.Owned.Name))
	})
	for _, o := range owns {
		// Another controller may be there to react: one of the owner's kind, or that of a Pod or a Job, which tells the owner.
		delegated := model.RunsOnce(o.Owned.Name) && slices.ContainsFunc(all, func(peer controller.Controller) bool {
			teller := subject{Controller: &peer}
			return teller.isOwn(o.Owned.Name) && teller.accesses(c.For, model.Verb.Updates)
		}) || slices.ContainsFunc(all, func(peer controller.Controller) bool {
			return c.isOwn(peer.For) && !slices.Contains(peer.Owned(), o.Owned.Name) &&
				slices.ContainsFunc(peer.Watches, func(w controller.Watch) bool { return w.IsByOwner() && model.SameKind(w.Kind, o.Owned.Name) })
		})
		o.Controls = slices.ContainsFunc(owns, func(other effect.Ownership) bool { return other.Owned == o.Owned && other.Controls })
		// The object may be someone else's, of which c is an owner only so that it is deleted.
		adopted := len(c.notes(conduct.Needs, o.Owned.Name)) > 0 && !c.accesses(o.Owned.Name, model.Verb.Creates) && !o.Controls
		needless := !c.IsWatching(o.Owned.Name) && (adopted || c.onlyClaims(o.Owned.Name) || c.hasNoUseFor(o.Owned.Name))
		f.addUnowned(c, Unowned{Controller: c.Controller, Ownership: o, Doubtful: c.polls || delegated || needless || c.isSpare(all) || model.IsHistory(o.Owned.Name)})
	}
}

// dependsOn reports whether a pass of c waits for an object of kind, or copies from its status.
func (c subject) dependsOn(kind string) bool {
	return len(c.notes(conduct.Waits, kind))+len(c.notes(conduct.Copies, kind)) > 0
}

// hasNoUseFor reports whether an event of kind would find c with nothing to do, or hardly any news.
func (c subject) hasNoUseFor(kind string) bool {
	if c.dependsOn(kind) {
		return false
	}
	if !c.keepsUp(kind) || model.RunsOnce(kind) && len(c.notes(conduct.Polls, kind)) > 0 {
		return true
	}
	if model.RunsPods(kind) {
		return slices.ContainsFunc(c.watchesOf(model.Pod), func(w controller.Watch) bool { return w.Queues == controller.Mapped })
	}
	return model.IsClaim(kind) || len(c.notes(conduct.WritesOnce, kind)) > 0
}

// keepsUp reports whether c means an object of kind to stay: it always makes one, or it also updates it, or
// the kind serves until it is deleted. What is only created, and under some condition, is mostly a task or a credential.
func (c subject) keepsUp(kind string) bool {
	if model.Serves(kind) || len(c.notes(conduct.WritesAlways, kind)) > 0 {
		return true
	}
	return c.accesses(kind, mends) || !c.accesses(kind, model.Verb.Creates)
}

// onlyClaims reports whether c lists the objects of kind and updates them, but makes none and waits for none.
func (c subject) onlyClaims(kind string) bool {
	mayCreate := func(a effect.Access) bool { return a.Verb.Creates() && (a.Name == "" || model.SameKind(a.Name, kind)) }
	return c.accesses(kind, lists) && c.accesses(kind, model.Verb.Updates) && !slices.ContainsFunc(c.Effects.Accesses, mayCreate) && !c.dependsOn(kind)
}

// isSpare reports whether c is scaffolding: it watches only its own kind, and another set-up of its reconciler has more.
func (c subject) isSpare(all []controller.Controller) bool {
	return len(c.Watches) == 1 && slices.ContainsFunc(all, func(peer controller.Controller) bool {
		return c.isOwn(peer.For) && peer.Name == c.Name && slices.Equal(peer.Entries, c.Entries) && len(peer.Watches) > 1
	})
}

// findStrayOwners looks at the owners that any function of the package sets, for the first controller of each kind.
func (f *Faults) findStrayOwners(all []controller.Controller, owns []effect.Ownership) {
	for _, o := range owns {
		isOwner := func(c controller.Controller) bool { return c.For == o.Owner.Name }
		first := slices.IndexFunc(all, isOwner)
		if first >= 0 && all[first].Built && !slices.ContainsFunc(all, func(c controller.Controller) bool {
			return isOwner(c) && (!c.IsComplete() || c.IsWatching(o.Owned.Name) && o.Owned.Name != c.For)
		}) {
			// The pass of one controller may make an object for another to control.
			// One that writes nothing only looks on, and the owner's real controller is elsewhere.
			writes := slices.ContainsFunc(all[first].Effects.Accesses, func(a effect.Access) bool { return a.Verb.Writes() })
			reached := o.Controls && writes && slices.ContainsFunc(all, func(c controller.Controller) bool {
				return !isOwner(c) && slices.ContainsFunc(c.Effects.Owns, func(set effect.Ownership) bool { return set.Owner == o.Owner && set.Owned == o.Owned })
			})
			f.addUnowned(subject{Controller: &all[first]}, Unowned{Controller: &all[first], Ownership: o, Doubtful: len(all[first].Entries) > 0 && !reached})
		}
	}
}

// addUnowned adds u, unless a watch of c brings its events.
func (f *Faults) addUnowned(c subject, u Unowned) {
	if c.For == "" || u.Owned.Name == "" || !c.IsComplete() ||
		slices.ContainsFunc(f.Unowned, func(old Unowned) bool { return old.Controller == u.Controller && old.Owned == u.Owned }) {
		return
	}
	for _, w := range c.watchesOf(u.Owned.Name) {
		switch {
		case w.Call == "For":
		case w.Queues != controller.ControllingOwner || u.Controls:
			return
		default:
			u.Ignoring = &w
		}
	}
	// A watch that is there shows that a poll is not thought enough.
	u.Doubtful = u.Doubtful || u.Ignoring == nil && c.Repeats()
	f.Unowned = append(f.Unowned, u)
}
