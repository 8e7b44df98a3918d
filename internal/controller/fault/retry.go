package fault

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/conduct"
	"github.com/reconcilelint/reconcilelint/internal/controller"
	"github.com/reconcilelint/reconcilelint/internal/controller/filter"
	"github.com/reconcilelint/reconcilelint/internal/model"
)

// Held is a controller whose deletions cannot finish without some other objects.
type Held struct {
	Controller *controller.Controller
	Needs      []conduct.Note // one for each kind, in the order of the pass
}

// findRetries looks for the retries and the passes of c that do not end.
func (f *Faults) findRetries(c subject, pkg Package) {
	var needs []conduct.Note
	for _, n := range c.Notes {
		switch kind := n.Object.Kind; n.Act {
		case conduct.Needs, conduct.PollsMissing:
			if c.isOwnObject(n) {
				f.Endless = addNoted(f.Endless, c, n)
			}
		case conduct.Holds:
			if c.isOwn(n.Other.Kind) && c.mayGoFirst(n) && !slices.ContainsFunc(needs, func(old conduct.Note) bool { return old.Object == n.Object }) {
				needs = append(needs, n)
			}
		case conduct.Restamps:
			if c.isOwn(kind) && slices.ContainsFunc(c.watchesOf(kind), func(w controller.Watch) bool {
				return w.Queues == controller.Itself && w.Passes[model.StatusChanged] == filter.Yes
			}) {
				f.Hot = addNoted(f.Hot, c, n)
			}
		case conduct.Blocks:
			if !pkg.LimitsPasses {
				f.Blocked = addNoted(f.Blocked, c, n)
			}
		}
	}
	if len(needs) > 0 {
		f.Held = append(f.Held, Held{c.Controller, needs})
	}
}

// isOwnObject reports whether n is about the object that the request names, and the first to find it gone.
func (c subject) isOwnObject(n conduct.Note) bool {
	if slices.ContainsFunc(c.Notes, func(other conduct.Note) bool {
		return other.Act == conduct.Skips && other.Key.IsRequest() && other.Object != n.Object
	}) {
		return false
	}
	if n.Object.Kind == "" && !c.fetchesByRequest(c.For) {
		return n.Key.From == conduct.FromRequest
	}
	// A predicate on a built-in kind mostly picks one object, which must exist.
	return n.Key.IsRequest() && c.isOwn(n.Object.Kind) && slices.ContainsFunc(c.watchesOf(c.For), func(w controller.Watch) bool {
		return w.Passes[model.Deleted] == filter.Yes || w.Lets(model.Deleted) && !model.IsBuiltIn(c.For)
	})
}

// mayGoFirst reports whether the object of n may be deleted before that of c, and the deletion could do without it.
func (c subject) mayGoFirst(n conduct.Note) bool {
	kind := n.Object.Kind
	protected := slices.ContainsFunc(c.notes(conduct.Edits, kind), func(edit conduct.Note) bool { return edit.Change == model.FinalizersChanged })
	switch {
	case kind == "" || c.isOwn(kind):
		return false
	case n.Verb == model.VerbDelete:
		return true
	}
	// Without its credentials, a clean-up would leak what it is there to remove.
	return c.names(n) && !protected && !model.IsFixture(kind) && !model.HoldsSettings(kind)
}

// addNoted adds n, unless another controller runs the same code.
func addNoted(found []Noted, c subject, n conduct.Note) []Noted {
	if slices.ContainsFunc(found, func(old Noted) bool { return old.At == n.At && old.Via == n.Via }) {
		return found
	}
	return append(found, Noted{c.Controller, n})
}
