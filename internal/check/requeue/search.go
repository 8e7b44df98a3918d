package requeue

import (
	"slices"
	"sync"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/check/obligation"
	"github.com/reconcilelint/reconcilelint/internal/domain"
	"github.com/reconcilelint/reconcilelint/internal/effect"
	"github.com/reconcilelint/reconcilelint/internal/interp"
	"github.com/reconcilelint/reconcilelint/internal/model"
	"github.com/reconcilelint/reconcilelint/internal/trace"
)

// A goal is the kind of exit that a search looks for.
type goal struct {
	tested bool // the function has looked at the requeue, so it may answer it in other ways
	// assuming: the way there may rest on values that were forgotten, and so not be open to every requeue.
	assuming bool
	failed   bool // what is owed is the error in a carrier that is never bound
	requeues bool // the exit may ask for another requeue, which is no answer to that
}

// A router finds the paths on which a requeue is dropped.
//
// Once no state knows of a requeue, its fate depends on the node alone. So a
// search explores only as far as the requeue is held, and shared routes take
// it from there: the cost stays linear, however many requeues there are.
type router struct {
	*interp.Graph
	incoming   [][]arrival                    // by node
	routes     map[goal][]hop                 // by node
	tested     func() map[*interp.Origin]bool // on any path
	classified []*ssa.BasicBlock              // the deferred branches for an API error of a known kind
}

type arrival struct {
	from *interp.Node
	edge *interp.Edge
}

// A hop is the start of a shortest way from a node to a goal.
type hop struct {
	edge *interp.Edge // nil at the goal
	exit *interp.Exit // nil if there is no way
}

func newRouter(g *interp.Graph) *router {
	r := &router{Graph: g, incoming: make([][]arrival, len(g.Nodes)), routes: make(map[goal][]hop)}
	for _, n := range g.Nodes {
		for i := range n.Edges {
			e := &n.Edges[i]
			r.incoming[e.To.Index] = append(r.incoming[e.To.Index], arrival{n, e})
		}
	}
	r.tested = sync.OnceValue(func() map[*interp.Origin]bool {
		tested := make(map[*interp.Origin]bool)
		for _, m := range g.Marks(interp.Tested) {
			tested[m.Origin] = true
		}
		return tested
	})
	for e, m := range g.Marks(interp.BranchedOnError) {
		if arm := e.To.At.Block; m.Value.Has(domain.Classified) && g.IsDeferred(m.Instr) && !slices.Contains(r.classified, arm) {
			r.classified = append(r.classified, arm)
		}
	}
	return r
}

// accepts reports whether a requeue that is still owed at e is lost.
func (r *router) accepts(g goal, e *interp.Exit) bool {
	// An accumulator that may have other errors in it is no reason to leave this one out.
	succeeds := e.MaySucceed() || g.failed && r.Own.In == domain.InAccumulator && e.Err.May != domain.Positive
	return (e.Done || g.requeues) && succeeds && !(g.tested && obligation.Translates(r.Graph, e))
}

// allows reports whether a requeue can be called lost on a path through e.
func (r *router) allows(g goal, e interp.Edge) bool {
	return !slices.ContainsFunc(e.Marks, func(m interp.Mark) bool {
		switch m.Kind {
		case interp.Escaped:
			// results.Add(other)
			// Like a returned requeue, it stands for the earlier ones.
			return !g.requeues
		case interp.Hypothetical:
			// if err := neverFails(); err != nil {
			return true
		case interp.Assumed, interp.JoinedResults:
			return !g.assuming
		case interp.Called:
			// queue.AddAfter(key, d)
			role := r.Call(m.Instr).Role
			return role == model.QueueAdd || role == model.QueueAddRateLimited
		case interp.Classified:
			// if err := r.Update(ctx, app); err != nil { return Result{}, client.IgnoreNotFound(err) }
			// The object is gone, so there is nothing to come back for.
			return m.Value.Is == domain.ReasonLabel+"NotFound" && isAboutOwnObject(m.Origin) && leavesAtOnce(e.To.At.Block)
		case interp.Signalled:
			// if !res.IsZero() { r.pending = true }
			return g.tested
		case interp.Stored:
			// defer func() { if apierrors.IsNotFound(patch()) { res = Result{} } }()
			return slices.ContainsFunc(r.classified, func(arm *ssa.BasicBlock) bool { return trace.Dominates(arm, m.Instr.Block()) })
		}
		return false
	})
}

// leavesAtOnce reports whether block, which may be nil, returns early, or does so if the call that it branches on says yes.
func leavesAtOnce(block *ssa.BasicBlock) bool {
	if block == nil {
		return false
	}
	_, asks := trace.Condition(block).(*ssa.Call)
	return isEarlyReturn(block) || asks && isEarlyReturn(block.Succs[0])
}

// isEarlyReturn reports whether block, which may be nil, is an arm that returns.
func isEarlyReturn(block *ssa.BasicBlock) bool {
	return block != nil && len(block.Succs) == 0 && trace.IsArm(block) && !trace.FollowsIf(block)
}

// isAboutOwnObject reports whether the call of o gets the object of the request, or does nothing but get and update one.
func isAboutOwnObject(o *interp.Origin) bool {
	switch s := o.Call; {
	case s == nil:
		return false
	case s.Role == model.Unknown:
		all := s.Effects.Accesses
		return slices.ContainsFunc(all, func(a effect.Access) bool { return a.Verb.Updates() }) &&
			!slices.ContainsFunc(all, func(a effect.Access) bool {
				return a.Kind != all[0].Kind || !a.Verb.Updates() && a.Verb != model.VerbGet
			})
	default:
		return s.Verb.Updates() || s.Role == model.Read && s.PassesOwnKey()
	}
}

func (r *router) route(g goal) []hop {
	if r.routes[g] != nil {
		return r.routes[g]
	}
	route := make([]hop, len(r.Nodes))
	var work []*interp.Node
	for _, n := range r.Nodes {
		if n.Exit != nil && r.accepts(g, n.Exit) {
			route[n.Index].exit = n.Exit
			work = append(work, n)
		}
	}
	for i := 0; i < len(work); i++ {
		for _, in := range r.incoming[work[i].Index] {
			if route[in.from.Index].exit == nil && r.allows(g, *in.edge) {
				route[in.from.Index] = hop{in.edge, route[work[i].Index].exit}
				work = append(work, in.from)
			}
		}
	}
	r.routes[g] = route
	return route
}

// A witness is a path on which a requeue is dropped.
type witness struct {
	marks []interp.Mark
	exit  *interp.Exit
	// requeues: the path, like every other, asks for another requeue, and only an error is lost.
	requeues bool
}

// progress is what a search carries along a path.
type progress struct {
	tested bool
	// again: a loop has made the requeue anew, so the error that is tested is not this one's.
	again bool
}

// search returns a path on which owed is never settled, or nil.
func (r *router) search(owed *obligation.Obligation) *witness {
	failed := owed.Origin.Fails
	found := r.searchFor(owed, goal{failed: failed})
	if found == nil && failed {
		if found = r.searchFor(owed, goal{failed: true, requeues: true}); found != nil {
			found.requeues = true
		}
	}
	return found
}

func (r *router) searchFor(owed *obligation.Obligation, g goal) *witness {
	towards := func(p progress, assuming bool) goal { return goal{p.tested, assuming, g.failed, g.requeues} }
	cross := func(p progress, from *interp.Node, e interp.Edge) (progress, bool) {
		if from != nil && !from.Holds(owed.Origin) && r.route(towards(p, true))[from.Index].exit == nil {
			return p, false
		}
		p, open := p.after(owed, e)
		if slices.ContainsFunc(e.Marks, func(m interp.Mark) bool { return m.Kind == interp.JoinedResults }) {
			// A join would mix up the paths that have dealt with the requeue and those that have not.
			open = open && !p.tested && (e.To.Holds(owed.Origin) || !owed.Origin.Escapes && !r.tested()[owed.Origin])
		}
		return p, open && (from == nil || r.allows(towards(p, true), e))
	}
	for t := range obligation.Follow(owed, cross) {
		if exit := t.Node.Exit; exit != nil && owed.Kind == obligation.PairedRequeue && exit.Done && exit.Err.Beside == owed.Origin {
			return &witness{exit: exit} // the error goes on without it
		}
		if t.Node.Holds(owed.Origin) {
			continue
		}
		// No later test can be about an error that was never bound.
		if route := r.route(towards(t.State, g.failed)); route[t.Node.Index].exit != nil {
			return complete(t, route)
		}
	}
	return nil
}

// after returns p as it is beyond e, and false if e settles owed.
func (p progress) after(owed *obligation.Obligation, e interp.Edge) (progress, bool) {
	for _, m := range e.Marks {
		if m.Origin != owed.Origin {
			continue
		}
		switch m.Kind {
		case interp.Released:
			return p, false
		case interp.BesideFailure, interp.BesideNil:
			// A plain requeue is owed only beside nil, and a paired one only beside its error.
			if !p.again && (m.Kind == interp.BesideFailure) == (owed.Kind == obligation.Requeue) {
				return p, false
			}
		case interp.Incurred:
			p.again = true
		case interp.Tested, interp.TestedOtherField, interp.TestedSibling:
			p.tested = true
		}
	}
	return p, true
}

// maxWitness bounds how far a witness follows a shared route, to keep the cost linear.
const maxWitness = 128

// complete returns the witness that goes on from t by route.
func complete(t *obligation.Trail[progress], route []hop) *witness {
	found := &witness{marks: t.Marks(), exit: route[t.Node.Index].exit}
	for e, n := route[t.Node.Index].edge, 0; e != nil && n < maxWitness; e, n = route[e.To.Index].edge, n+1 {
		found.marks = append(found.marks, e.Marks...)
	}
	return found
}
