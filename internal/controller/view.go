package controller

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/reconcilelint/reconcilelint/internal/finding"
)

// A View is the controllers of some packages, and the calls that lead from them to the rest of the code.
type View struct {
	Controllers []Controller
	Calls       map[string][]Call // by caller; an interface's method calls its implementations
	Polls       map[string]bool   // the functions that ask for a requeue whenever they succeed
	// CleanUps are the functions that are called for a deletion, or before a finalizer is removed.
	CleanUps []string
	// Unfollowed holds, for a reconciler, a return whose Result cannot be followed.
	Unfollowed map[string]finding.Position
	Resync     Resync
	Exits      map[string][]Exit // only for the map

	runners func() map[string][]runner // by function
}

// A runner is a controller, by its index, that gets to some function.
type runner struct {
	controller int
	route      route
}

// NewView returns a view of controllers that has no calls yet. They must be added before it is asked anything.
func NewView(controllers []Controller) *View {
	v := &View{
		Controllers: controllers, Calls: make(map[string][]Call), Polls: make(map[string]bool),
		Unfollowed: make(map[string]finding.Position), Exits: make(map[string][]Exit),
	}
	v.runners = sync.OnceValue(func() map[string][]runner {
		runners := make(map[string][]runner)
		for i, c := range v.Controllers {
			for fn, r := range v.reach(c.Entries) {
				runners[fn] = append(runners[fn], runner{i, r})
			}
		}
		return runners
	})
	return v
}

// A Call is a function that another calls or names.
type Call struct {
	To   string
	Poll Poll
}

// A Poll says whether a caller goes on to ask for a requeue.
type Poll uint8

const (
	NoPoll     Poll = iota
	LikelyPoll      // it may, and no path shows that it does not
	SurePoll
	Timer // it makes the call again by itself, at each tick
)

// A route says how a controller gets to a function.
type route uint8

const (
	noRoute route = iota
	timedRoute
	polledRoute
	likelyPolledRoute
	openRoute // on some way there, nothing makes up for a lost requeue
)

// Merge returns the view of all the packages together.
func Merge(views []*View) *View {
	all := NewView(nil)
	for _, v := range views {
		all.Controllers = append(all.Controllers, v.Controllers...)
		for from, calls := range v.Calls {
			all.Calls[from] = append(all.Calls[from], calls...)
		}
		maps.Copy(all.Polls, v.Polls)
		maps.Copy(all.Unfollowed, v.Unfollowed)
		maps.Copy(all.Exits, v.Exits)
	}
	// A helper's set-up gives way to those of its callers, which know its arguments.
	hasInstance := make(map[string]bool)
	for _, c := range all.Controllers {
		for i := range len(c.ID) {
			if c.ID[i] == '<' {
				hasInstance[c.ID[:i]] = true
			}
		}
	}
	all.Controllers = slices.DeleteFunc(all.Controllers, func(c Controller) bool { return hasInstance[c.ID] })
	for _, v := range views {
		if v.Resync.At.IsValid() {
			started := all.reach(slices.Collect(maps.Keys(v.Calls)))
			for i := range all.Controllers {
				if c := &all.Controllers[i]; started[c.SetUp] != noRoute {
					c.Resync = cmp.Or(c.Resync, v.Resync)
				}
			}
		}
	}
	return all
}

// Instance returns the ID that a helper's set-up has at one call of the helper.
func Instance(id, call string) string { return id + "<" + call }

// IsInstance reports whether id is that of the set-up base, or of an instance of it.
func IsInstance(id, base string) bool {
	rest, ok := strings.CutPrefix(id, base)
	return ok && (rest == "" || rest[0] == '<')
}

// Base returns the ID that the set-up of id has in the function that starts it.
func Base(id string) string {
	base, _, _ := strings.Cut(id, "<")
	return base
}

func (v *View) reach(entries []string) map[string]route {
	routes := make(map[string]route)
	var visit func(fn string, r route)
	visit = func(fn string, r route) {
		if r <= routes[fn] {
			return
		}
		routes[fn] = r
		for _, call := range v.Calls[fn] {
			switch call.Poll {
			case SurePoll:
				visit(call.To, min(r, polledRoute))
			case Timer:
				visit(call.To, timedRoute)
			case LikelyPoll:
				visit(call.To, min(r, likelyPolledRoute))
			case NoPoll:
				visit(call.To, r)
			}
		}
	}
	for _, entry := range entries {
		visit(entry, openRoute)
	}
	return routes
}

// IsPolling reports whether each pass of c that succeeds asks for another.
func (v *View) IsPolling(c *Controller) bool {
	return c.Polled || len(c.Entries) > 0 && !slices.ContainsFunc(c.Entries, func(entry string) bool { return !v.Polls[entry] })
}

// IsCached reports whether a controller in view watches kind, and so fills the manager's cache.
func (v *View) IsCached(kind string) bool {
	return kind != "" && slices.ContainsFunc(v.Controllers, func(c Controller) bool { return c.IsWatching(kind) })
}

// routeOf returns the route to what concerns c as a whole.
func (v *View) routeOf(c *Controller) route {
	if v.IsPolling(c) {
		return polledRoute
	}
	return openRoute
}

// Runs reports whether a controller in view runs the function fn.
func (v *View) Runs(fn string) bool { return len(v.runners()[fn]) > 0 }

// IsCleanUp reports whether fn runs under one of the CleanUps, after which no pass comes.
func (v *View) IsCleanUp(fn string) bool { return v.reach(v.CleanUps)[fn] != noRoute }

// UnfollowedIn returns a return of the reconciler of c whose Result cannot be followed, if there is one.
func (v *View) UnfollowedIn(c *Controller) (finding.Position, bool) {
	for _, entry := range c.Entries {
		if at, ok := v.Unfollowed[entry]; ok {
			return at, true
		}
	}
	return finding.Position{}, false
}
