package report

import (
	"cmp"
	"path"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller"
	"github.com/reconcilelint/reconcilelint/internal/controller/filter"
	"github.com/reconcilelint/reconcilelint/internal/effect"
	"github.com/reconcilelint/reconcilelint/internal/model"
)

// A Map describes controllers. It states facts, and accuses nobody.
type Map struct {
	*controller.View
	Paths *Paths
}

// title names c so that it differs from the others, where its package can do that.
func (m *Map) title(c *controller.Controller) string {
	if slices.ContainsFunc(m.Controllers, func(other controller.Controller) bool { return other.Name == c.Name && other.Package != c.Package }) {
		return path.Base(c.Package) + "." + c.Name
	}
	return c.Name
}

func shortKinds(kinds []string) []string {
	short := []string{}
	for _, kind := range kinds {
		short = append(short, model.ShortKind(kind))
	}
	return slices.Compact(short)
}

func reads(a effect.Access) bool  { return a.Verb.Reads() }
func writes(a effect.Access) bool { return a.Verb.Writes() }

// when words the condition of e.
func when(e controller.Exit) string {
	text := cmp.Or(e.When, "the end of the pass")
	if awaited := e.Wait.Awaited(); e.Wait.NotFound && len(awaited) == 1 && awaited[0].Kind != effect.AnyKind {
		text = "the " + model.ShortKind(awaited[0].Kind) + " is not found"
	}
	if e.Terminal {
		text += " (a terminal error)"
	}
	return text
}

// changes returns the names of the changes to which w gives answer.
func changes(w controller.Watch, answer filter.Answer) []string {
	names := []string{}
	for change := range model.NumChanges {
		if w.Passes[change] == answer {
			names = append(names, change.String())
		}
	}
	return names
}

func isUncached(a effect.Access) bool { return a.Verb.Reads() && a.From == effect.Server }

func kindsOf(awaited []effect.Awaited) []string {
	var kinds []string
	for _, a := range awaited {
		if a.Kind != effect.AnyKind && !slices.Contains(kinds, a.Kind) {
			kinds = append(kinds, a.Kind)
		}
	}
	return shortKinds(kinds)
}

// resync returns the period of the resyncs that reach c, or "".
func resync(c *controller.Controller) string {
	switch {
	case !c.Resyncs():
		return ""
	case c.Resync.Period == 0:
		return "unknown"
	}
	return c.Resync.Period.String()
}
