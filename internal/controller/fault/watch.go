package fault

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/conduct"
	"github.com/reconcilelint/reconcilelint/internal/controller"
	"github.com/reconcilelint/reconcilelint/internal/controller/filter"
	"github.com/reconcilelint/reconcilelint/internal/controller/setup"
	"github.com/reconcilelint/reconcilelint/internal/model"
)

// Broken is a watch that cannot do what it says: its predicates have a flaw, or else it queues keys of the wrong kind.
type Broken struct {
	Controller *controller.Controller
	Watch      controller.Watch
	// Keys is the kind whose keys it queues, and Fetch the note of the read that takes them for another.
	Keys  string
	Fetch conduct.Note
}

// Misindexed is a List by a field whose index is registered for another kind.
type Misindexed struct {
	Controller  *controller.Controller
	List, Index setup.FieldUse
}

// findFlaws looks at what the predicates of c set out to do.
func (f *Faults) findFlaws(c subject) {
	for _, w := range c.Watches {
		// Its own predicates single out a change of status, which the shared ones drop.
		contradicted := w.Alone[model.StatusChanged] != filter.No && w.Alone[model.SpecChanged] == filter.No && !w.Lets(model.StatusChanged)
		switch {
		case w.Judged:
		case w.Flaw > filter.NoGeneration:
			if !slices.ContainsFunc(f.Broken, func(b Broken) bool {
				return b.Controller == c.Controller && b.Watch.Flaw == w.Flaw && (b.Watch.At == w.At || b.Watch.Shared && w.Shared)
			}) {
				f.Broken = append(f.Broken, Broken{Controller: c.Controller, Watch: w})
			}
		case c.polls:
		case w.Flaw == filter.NoGeneration && matters(w) && !c.isCovered(w, model.SpecChanged):
			f.addFiltered(Filtered{Controller: c.Controller, Watches: []controller.Watch{w}, Change: model.SpecChanged})
		case contradicted && !c.isCovered(w, model.StatusChanged):
			f.addFiltered(Filtered{Controller: c.Controller, Watches: []controller.Watch{w}, Change: model.StatusChanged})
		}
	}
}

// matters reports whether w, whose kind has no generation, drops something that it can be meant for.
// A predicate of its own that lets a child's labels through shows a choice of what to hear of it.
func matters(w controller.Watch) bool {
	if w.IsByOwner() {
		return model.HasContent(w.Kind) && (w.Shared || !w.Lets(model.LabelsChanged))
	}
	return model.HasContent(w.Kind) || !w.Lets(model.LabelsChanged) && !w.Lets(model.StatusChanged)
}

// isCovered reports whether another watch brings the change that w drops.
func (c subject) isCovered(w controller.Watch, change model.Change) bool {
	return slices.ContainsFunc(c.watchesOf(w.Kind), func(other controller.Watch) bool {
		return other.Lets(change) && (other.Queues == w.Queues || other.IsByOwner() && w.IsByOwner() || w.IsByOwner() && other.Queues == controller.Mapped)
	})
}

// findKeys looks for keys of one kind that are taken for those of another.
func (f *Faults) findKeys(c subject) {
	i := slices.IndexFunc(c.Notes, func(n conduct.Note) bool { return n.Act == conduct.Fetches && n.Key.IsRequest() })
	if i < 0 || c.Notes[i].Object.Kind == "" {
		return
	}
	fetch, anyVerb := c.Notes[i], func(model.Verb) bool { return true }
	for _, w := range c.Watches {
		switch {
		// Objects of two kinds may share their names, but then a pass looks at both.
		case w.KeysOf != "" && c.isOwn(fetch.Object.Kind) && !c.isOwn(w.KeysOf) && !model.SameKind(w.KeysOf, w.Kind) && !c.accesses(w.KeysOf, anyVerb) && !c.IsWatching(w.KeysOf):
			f.Broken = append(f.Broken, Broken{c.Controller, w, w.KeysOf, fetch})
		// The pass ends if there is no object of the other kind, and nothing tells it when there is one.
		case w.Call == "For" && !c.isOwn(fetch.Object.Kind) && fetch.Key.From == conduct.FromRequest && !c.fetchesByRequest(c.For) &&
			len(c.notes(conduct.Skips, fetch.Object.Kind)) > 0 && !c.IsWatching(fetch.Object.Kind):
			f.Broken = append(f.Broken, Broken{c.Controller, w, c.For, fetch})
		}
	}
}

// findIndexes looks for a set-up that registers an index for one kind, where only its own kind is listed by that field.
// An index that is simply not in view may be registered by any other package.
func (f *Faults) findIndexes(c subject, pkg Package) {
	for _, index := range pkg.Registered {
		fits := func(kind string) func(setup.FieldUse) bool {
			return func(u setup.FieldUse) bool {
				return (u.Field == index.Field || u.Field == "") && (u.Kind == "" || model.SameKind(u.Kind, kind))
			}
		}
		list := slices.IndexFunc(pkg.Listed, func(u setup.FieldUse) bool { return u.Field == index.Field && c.isOwn(u.Kind) })
		if index.Func == c.SetUp && index.Kind != "" && index.Field != "" && list >= 0 &&
			!slices.ContainsFunc(pkg.Registered, fits(c.For)) && !slices.ContainsFunc(pkg.Listed, fits(index.Kind)) {
			f.Indexes = append(f.Indexes, Misindexed{c.Controller, pkg.Listed[list], index})
		}
	}
}
