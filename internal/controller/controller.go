package controller

import (
	"cmp"
	"slices"
	"time"

	"github.com/reconcilelint/reconcilelint/internal/conduct"
	"github.com/reconcilelint/reconcilelint/internal/controller/filter"
	"github.com/reconcilelint/reconcilelint/internal/effect"
	"github.com/reconcilelint/reconcilelint/internal/finding"
	"github.com/reconcilelint/reconcilelint/internal/model"
)

// A Controller is a set-up, tied to the functions that it runs.
// Kinds are named as by model.ObjectName, and functions as by trace.Callee.ID.
type Controller struct {
	// ID tells it from the others. A set-up in a helper has an ID
	// for each call of the helper, which starts with the helper's own.
	ID      string
	Name    string // of its reconciler
	Package string // that sets it up
	SetUp   string // the function that does
	At      finding.Position
	Built   bool // by a builder, rather than by controller.New or by hand

	Entries  []string // none if its reconciler cannot be told
	Handlers []string // of a client-go worker, which is the entry: what it gives each key to
	For      string
	Watches  []Watch
	Gaps     []Gap
	Effects  effect.Set
	Notes    []conduct.Note // of a pass
	Resync   Resync
	Polled   bool // its framework follows each pass with another

	Filter   filter.Expr // that WithEventFilter puts on each watch
	FilterAt finding.Position
	// Judged says that a dependency, which starts the set-up, has seen its reconciler.
	Judged bool
	Style  model.Style
}

// A Gap is a place where a controller may get a watch that cannot be read.
type Gap struct {
	At  finding.Position
	Why string
}

// A Watch is one source of events.
type Watch struct {
	Kind       string
	Call       string // what adds it, such as "Owns"
	At         finding.Position
	Queues     Target
	Passes     [model.NumChanges]filter.Answer
	Predicates []string // their names

	Judged bool                            // a dependency, which starts the set-up, has seen this watch
	Alone  [model.NumChanges]filter.Answer // what would pass but for WithEventFilter
	Flaw   filter.Flaw
	Shared bool   // the flaw comes with WithEventFilter
	Meant  string // the kind that its predicates are for, if that is another
	KeysOf string // the kind whose names its map function returns, if that is sure
}

// A Target says whose key a watch queues.
type Target uint8

const (
	Mapped Target = iota // whichever a function picks
	Itself
	ControllingOwner
	EveryOwner
)

// A Resync is a setting that reconciles every object from time to time.
type Resync struct {
	At     finding.Position // invalid if there is none in view
	Period time.Duration    // zero if it is no constant
}

// IsComplete reports whether all the watches of c are in view.
func (c *Controller) IsComplete() bool { return len(c.Gaps) == 0 }

// Repeats reports whether a pass of c that gets to its end asks for another.
func (c *Controller) Repeats() bool {
	return slices.ContainsFunc(c.Notes, func(n conduct.Note) bool { return n.Act == conduct.Repeats })
}

// String names w as the set-up does.
func (w Watch) String() string { return w.Call + "(" + model.ShortKind(w.Kind) + ")" }

// Lets reports whether change can get past the predicates of w.
func (w Watch) Lets(change model.Change) bool { return w.Passes[change] != filter.No }

// IsByOwner reports whether w queues an owner of the object.
func (w Watch) IsByOwner() bool { return w.Queues == ControllingOwner || w.Queues == EveryOwner }

// IsWatching reports whether c has any watch of kind.
func (c *Controller) IsWatching(kind string) bool {
	return slices.ContainsFunc(c.Watches, func(w Watch) bool { return model.SameKind(w.Kind, kind) })
}

// Kinds returns the kinds that c accesses in a way that fits, sorted by their short names.
func (c *Controller) Kinds(fits func(effect.Access) bool) []string {
	var kinds []string
	for _, a := range c.Effects.Accesses {
		if a.Name != "" && fits(a) {
			kinds = append(kinds, a.Name)
		}
	}
	return sortKinds(kinds)
}

// Owned returns the kinds that c gives an owner.
func (c *Controller) Owned() []string {
	var kinds []string
	for _, o := range c.Effects.Owns {
		if o.Owned.Name != "" {
			kinds = append(kinds, o.Owned.Name)
		}
	}
	return sortKinds(kinds)
}

func sortKinds(kinds []string) []string {
	slices.SortFunc(kinds, func(a, b string) int {
		return cmp.Or(cmp.Compare(model.ShortKind(a), model.ShortKind(b)), cmp.Compare(a, b))
	})
	return slices.CompactFunc(kinds, model.SameKind)
}

// makes reports whether c may be the owner of an object of kind, going by what it does to one.
func (c *Controller) makes(kind string) bool {
	is := func(other string) bool { return model.SameKind(kind, other) }
	return slices.ContainsFunc(c.Owned(), is) || slices.ContainsFunc(c.Kinds(func(a effect.Access) bool { return a.Verb.Makes() }), is)
}

// waker returns the watch that queues the object when a happens, or nil, and whether that is sure.
func (c *Controller) waker(a effect.Awaited) (found *Watch, sure bool) {
	for i, w := range c.Watches {
		switch appears := a.Change == model.Created; {
		case !model.SameKind(w.Kind, a.Kind), !w.Lets(a.Change) && (appears || !a.Guessed):
		case !w.Lets(a.Change), // another change may do
			appears && w.IsByOwner() && !c.makes(a.Kind), // someone else makes it, maybe with no owner
			appears && w.Queues == Mapped && a.Guessed:   // the function may be about other objects of the kind
			found = &c.Watches[i]
		default:
			return &c.Watches[i], true
		}
	}
	return found, false
}

// awaited returns the changes of w that someone makes. A test of the controller's own
// object says when there is work to do, and not what that work waits for.
func (c *Controller) awaited(w effect.Wait) []effect.Awaited {
	return slices.DeleteFunc(w.Awaited(), func(a effect.Awaited) bool {
		return w.Cause == effect.Objects && a.Change != model.Created && model.SameKind(a.Kind, c.For)
	})
}

// Resyncs reports whether a resync gets past the predicates of some watch that leads to every object.
func (c *Controller) Resyncs() bool {
	return c.Resync.At.IsValid() && slices.ContainsFunc(c.Watches, func(w Watch) bool {
		return w.Lets(model.Resynced) && (model.SameKind(w.Kind, c.For) || c.For == "")
	})
}
