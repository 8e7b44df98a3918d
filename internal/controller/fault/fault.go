package fault

import (
	"cmp"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/conduct"
	"github.com/reconcilelint/reconcilelint/internal/controller"
	"github.com/reconcilelint/reconcilelint/internal/controller/filter"
	"github.com/reconcilelint/reconcilelint/internal/controller/setup"
	"github.com/reconcilelint/reconcilelint/internal/effect"
	"github.com/reconcilelint/reconcilelint/internal/model"
)

// Faults are those of the controllers that one package sets up.
type Faults struct {
	Unwatched []Noted // waits for a kind with no watch
	Filtered  []Filtered
	Unowned   []Unowned
	Broken    []Broken
	Indexes   []Misindexed

	Endless, Hot, Blocked []Noted
	Held                  []Held
}

// Noted is a note that is a fault in one controller.
type Noted struct {
	Controller *controller.Controller
	conduct.Note
}

// A Package is what is known of a package besides its controllers.
type Package struct {
	Owns               []effect.Ownership // by any of its functions
	Registered, Listed []setup.FieldUse
	LimitsPasses       bool
}

// Find returns the faults of the controllers in view.
func Find(view *controller.View, pkg Package) Faults {
	var f Faults
	for i := range view.Controllers {
		c := subject{&view.Controllers[i], view.IsPolling(&view.Controllers[i])}
		if !c.Judged {
			f.findKeys(c)
			f.findRetries(c, pkg)
		}
		f.findWaits(c, view.Controllers)
		f.findFlaws(c)
		f.findIndexes(c, pkg)
		f.findUnowned(c, view.Controllers)
	}
	f.findStrayOwners(view.Controllers, pkg.Owns)
	slices.SortStableFunc(f.Unowned, func(a, b Unowned) int { return cmp.Compare(a.Owned.Name, b.Owned.Name) })
	return f
}

type subject struct {
	*controller.Controller
	polls bool // each pass that succeeds asks for another
}

// notes returns the notes of c with the given act, about kind.
func (c subject) notes(act conduct.Act, kind string) []conduct.Note {
	return slices.DeleteFunc(slices.Clone(c.Notes), func(n conduct.Note) bool { return n.Act != act || !model.SameKind(n.Object.Kind, kind) })
}

// watchesOf leaves out the watches that pass nothing, and are there only to fill the cache.
func (c subject) watchesOf(kind string) []controller.Watch {
	return slices.DeleteFunc(slices.Clone(c.Watches), func(w controller.Watch) bool {
		return !model.SameKind(w.Kind, kind) || slices.Min(w.Passes[:]) == filter.No
	})
}

// accesses reports whether c does something to kind with a verb that fits.
func (c subject) accesses(kind string, fits func(model.Verb) bool) bool {
	return slices.ContainsFunc(c.Effects.Accesses, func(a effect.Access) bool { return model.SameKind(a.Name, kind) && fits(a.Verb) })
}

func mends(v model.Verb) bool { return v == model.VerbUpdate || v == model.VerbEnsure }
func lists(v model.Verb) bool { return v == model.VerbList }

// names reports whether n is about an object that a user names in the spec of c's own.
// What the spec of a built-in kind names is mostly filled in by Kubernetes, once it exists.
func (c subject) names(n conduct.Note) bool {
	return n.Key.IsInSpecOf(c.For) && !model.IsBuiltIn(c.For)
}

func (c subject) isOwn(kind string) bool { return model.SameKind(kind, c.For) }

// fetchesByRequest reports whether c gets an object of kind by the key that it is given.
func (c subject) fetchesByRequest(kind string) bool {
	return slices.ContainsFunc(c.notes(conduct.Fetches, kind), func(n conduct.Note) bool { return n.Key.IsRequest() })
}
