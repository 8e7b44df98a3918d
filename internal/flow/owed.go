package flow

import (
	"slices"
	"sync"

	"golang.org/x/tools/go/ssa"
)

// A debt is a requeue and the nodes at which the function has just got it.
type debt struct {
	origin *origin
	kind   markKind // owed or pairedUp
	starts []*node
}

// settleRequeues asks of each requeue whether some path drops it.
func (w *walker) settleRequeues() {
	var debts []*debt
	index := make(map[mark]*debt)
	for _, n := range w.nodes {
		for _, e := range n.edges {
			for _, m := range e.marks {
				if m.kind != owed && m.kind != pairedUp {
					continue
				}
				if index[m] == nil {
					index[m] = &debt{origin: m.origin, kind: m.kind}
					debts = append(debts, index[m])
				}
				index[m].starts = append(index[m].starts, e.to)
			}
		}
	}
	if len(debts) == 0 {
		return
	}

	r := router{nodes: w.nodes, guards: w.guards(), routes: make(map[goal][]hop)}
	tallies := sync.OnceValue(func() tallies { return w.findTallies(r.route(goal{tested: true})) })
	reported := make(map[ssa.Instruction]bool)
	for _, d := range debts {
		o := d.origin
		switch {
		case d.kind == pairedUp:
			// A path that fails for another reason, or asks for another requeue, says nothing of this one.
			if !o.kept || r.search(d) != nil {
				w.events.Ignored = append(w.events.Ignored, o.outcome.Pairs...)
			}
		case reported[o.instr]:
		case o.is(written) && o.kept:
		case o.is(received) && w.siblingDecides(o):
		default:
			if found := r.search(d); found != nil && !tallies().answer(o, found) {
				reported[o.instr] = true
				w.events.Drops = append(w.events.Drops, w.diagnose(o, found))
			}
		}
	}
}

// A goal is the kind of exit that a search looks for.
type goal struct {
	tested bool // the function has looked at the requeue, so it may answer it in other ways
}

func (g goal) accepts(e exit) bool {
	return e.empty && !(g.tested && e.translates)
}

func (g goal) allows(e *edge) bool {
	return !slices.ContainsFunc(e.marks, func(m mark) bool { return m.kind == blocked || g.tested && m.kind == relayed })
}

// A router finds paths through the graph of states.
//
// Once no state knows of a requeue, its fate depends on the node alone. So a
// search explores only as far as the requeue is held, and shared routes take
// it from there: the cost stays linear, however many requeues there are.
type router struct {
	nodes    []*node
	guards   guards
	incoming [][]arrival
	routes   map[goal][]hop // by node
}

type arrival struct {
	from *node
	edge *edge
}

// A hop is the start of a shortest way from a node to a goal.
type hop struct {
	edge *edge // nil at the goal
	exit *exit // nil if there is no way
}

func (r *router) route(g goal) []hop {
	if r.routes[g] != nil {
		return r.routes[g]
	}
	if r.incoming == nil {
		r.incoming = make([][]arrival, len(r.nodes))
		for _, n := range r.nodes {
			for i := range n.edges {
				e := &n.edges[i]
				r.incoming[e.to.index] = append(r.incoming[e.to.index], arrival{n, e})
			}
		}
	}
	route := make([]hop, len(r.nodes))
	var work []*node
	for _, n := range r.nodes {
		if g.accepts(n.exit) {
			route[n.index].exit = &n.exit
			work = append(work, n)
		}
	}
	for i := 0; i < len(work); i++ {
		for _, in := range r.incoming[work[i].index] {
			if route[in.from.index].exit == nil && g.allows(in.edge) {
				route[in.from.index] = hop{in.edge, route[work[i].index].exit}
				work = append(work, in.from)
			}
		}
	}
	r.routes[g] = route
	return route
}

// A witness is a path on which a requeue is dropped.
type witness struct {
	marks []mark
	*exit
}

// A trail is a path that a search has found so far.
type trail struct {
	visit
	edge *edge
	prev *trail
}

type visit struct {
	node *node
	goal goal
	// again: a loop has made the requeue anew, so the error that is tested is not this one's.
	again bool
}

// search returns a path on which d is never settled, or nil.
func (r *router) search(d *debt) *witness {
	var work []*trail
	seen := make(map[visit]bool)
	add := func(t trail) {
		if !seen[t.visit] {
			seen[t.visit] = true
			work = append(work, &t)
		}
	}
	for _, n := range d.starts {
		add(trail{visit: visit{node: n}})
	}
	for i := 0; i < len(work); i++ {
		t := work[i]
		if !slices.Contains(t.node.holds, d.origin) {
			if route := r.route(t.goal); route[t.node.index].exit != nil {
				return t.witness(route)
			}
			continue
		}
		for i := range t.node.edges {
			e := &t.node.edges[i]
			next, open := d.cross(e, t.visit)
			if !open || !next.goal.allows(e) || r.guards.ruleOut(d.origin, t.node.at, e.to.at) {
				continue
			}
			if d.kind == pairedUp && slices.Contains(e.marks, mark{mateReturned, d.origin, e.to.exit.ret}) {
				return &witness{exit: &e.to.exit} // the error goes on without it
			}
			add(trail{next, e, t})
		}
	}
	return nil
}

// cross returns where e leads from v, and false if it settles d.
func (d *debt) cross(e *edge, v visit) (visit, bool) {
	v.node = e.to
	for _, m := range e.marks {
		if m.origin != d.origin {
			continue
		}
		switch m.kind {
		case released:
			return v, false
		case mateFailed, mateIsNil:
			if !v.again && (m.kind == mateFailed) == (d.kind == owed) {
				return v, false
			}
		case owed:
			v.again = true
		case tested, testedOther, testedSibling:
			v.goal.tested = true
		}
	}
	return v, true
}

// maxWitness bounds how far a witness follows a shared route, to keep the cost linear.
const maxWitness = 128

func (t *trail) witness(route []hop) *witness {
	found := &witness{exit: route[t.node.index].exit}
	var edges []*edge
	for t := t; t.edge != nil; t = t.prev {
		edges = append(edges, t.edge)
	}
	slices.Reverse(edges)
	for e, n := route[t.node.index].edge, 0; e != nil && n < maxWitness; e, n = route[e.to.index].edge, n+1 {
		edges = append(edges, e)
	}
	for _, e := range edges {
		found.marks = append(found.marks, e.marks...)
	}
	return found
}
