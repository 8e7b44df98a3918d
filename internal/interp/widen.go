package interp

import (
	"cmp"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/domain"
	"github.com/reconcilelint/reconcilelint/internal/plan"
)

// Values that vary independently multiply the states at a point. Past maxStates,
// the states that differ only in the least useful values are joined into one.
//
// A joined state allows combinations that no path has. So the edges into it mark
// what each path knew, and later edges mark what they assume of the same slots:
// a check then takes only the branches that fit where it came from.
const (
	maxStates     = 48
	maxCoreStates = 128
	// States that hold joined Results would only multiply again, and each is large.
	maxJoinedStates = 6
)

// A level is how much a stop may forget. Each includes the ones before.
type level uint8

const (
	accessPaths level = iota // the fields that were tested
	variables                // flags, counts and strings
	assumptions              // what is assumed of such arguments, and which call an error is from
	results                  // Results and errors
)

// limit returns how many states are worth keeping at l.
func (l level) limit() int {
	if l == assumptions {
		return maxCoreStates
	}
	return maxStates / 2
}

// widen joins the states that wait at s, if they are too many.
// A node that is covered by a joined one only leads to it.
func (w *walker) widen(s *stop) {
	if s.states > maxJoinedStates && s.level != results && s.waiting[0].state.holdsJoinedResult() {
		s.level, s.joined = results, nil
	} else if s.states <= maxStates && s.level != results {
		return
	}
	nodes := slices.Clone(s.waiting)
	keys := make([]group, len(nodes))
	for ; ; s.level, s.joined = s.level+1, nil {
		fresh := make(map[group]bool)
		for i, n := range nodes {
			if keys[i] = w.group(n.state, s.level); s.joined[keys[i]] == nil {
				fresh[keys[i]] = true
			}
		}
		if len(s.joined)+len(fresh) <= s.level.limit() || s.level == results {
			break
		}
	}
	if s.joined == nil {
		s.joined = make(map[group]*state)
	}
	for i, n := range nodes {
		s.joined[keys[i]] = w.joinStates(cmp.Or(s.joined[keys[i]], n.state), n.state)
	}
	targets := make(map[group]*Node)
	for i, n := range nodes {
		joined := s.joined[keys[i]]
		if targets[keys[i]] == nil {
			targets[keys[i]] = w.node(joined.clone(), s.at)
		}
		if to := targets[keys[i]]; to != n {
			marks := w.losses(n.state, joined)
			if s.level == results {
				marks = append(marks, Mark{Kind: JoinedResults})
			}
			n.Edges, n.state = []Edge{{to, marks}}, nil
		}
	}
}

func (p *state) holdsJoinedResult() bool {
	return slices.ContainsFunc(p.entries, func(e entry) bool { return e.Has(domain.Widened) && e.Has(domain.InRequeue) })
}

// A group is the part of a state that a level may not forget.
type group struct {
	control control
	entries string
}

func (w *walker) group(p *state, l level) group {
	var key []byte
	for _, e := range p.entries {
		h, core := w.holders[e.slot.holder()], w.leaf(e.slot).Core
		_, isPath := h.value.(*plan.PathCell)
		switch {
		case isPath, l == results:
			continue
		case l >= variables && !core && e.Origin == nil && h.value != nil:
			continue
		case l >= assumptions && !core && !e.Has(domain.InRequeue|domain.BesideRequeue):
			continue
		case l >= assumptions && e.Origin.Is(Failed):
			e.Origin, e.Traits, e.Not = nil, e.Traits&^domain.Provenance, ""
		}
		if e.id = 0; e.Atom != (Atom{Value: w.leaf(e.slot).Unknown()}) {
			key = e.appendKey(key)
		}
	}
	return group{p.control, string(key)}
}

// joinStates returns a state that allows all that p and q do.
func (w *walker) joinStates(p, q *state) *state {
	joined := &state{control: p.control}
	ids := make(map[[2]int32]int32) // two slots stay copies if they are in both
	for i, j := 0, 0; i < len(p.entries) || j < len(q.entries); {
		var s slot
		if j == len(q.entries) || i < len(p.entries) && p.entries[i].slot < q.entries[j].slot {
			s = p.entries[i].slot
		} else {
			s = q.entries[j].slot
		}
		a, b := w.entryAt(p, &i, s), w.entryAt(q, &j, s)
		atom := joinAtoms(a, b, w.leaf(s))
		if pair := [2]int32{a.copyID(), b.copyID()}; pair[0] != 0 && pair[1] != 0 && atom.May != domain.Zero {
			if ids[pair] == 0 {
				ids[pair] = int32(len(ids) + 1)
			}
			atom.id = ids[pair]
		}
		joined.entries = append(joined.entries, entry{s, atom})
	}
	return joined
}

// entryAt returns the atom of p in s, which can only be entry i, and moves i past it.
func (w *walker) entryAt(p *state, i *int, s slot) Atom {
	if *i == len(p.entries) || p.entries[*i].slot != s {
		return Atom{Value: w.leaf(s).Unknown()}
	}
	*i++
	return p.entries[*i-1].Atom
}

// copyID is like id, but counts all zeros as copies of each other.
func (a Atom) copyID() int32 {
	if a.May == domain.Zero {
		return -1
	}
	return a.id
}

// joinAtoms returns an atom, with no identity, that allows both a and b.
func joinAtoms(a, b Atom, leaf domain.Leaf) Atom {
	if a.id, b.id = 0, 0; a == b {
		return a
	}
	if a.May == domain.Zero && b.May != domain.Zero || a.Origin == nil && b.Origin != nil {
		a, b = b, a // a has more to say
	}
	joined := Atom{Value: domain.Value{May: a.May | b.May}}
	switch {
	case leaf.Class == domain.ErrorLeaf:
		joined.Value = domain.EitherError(a.Value, b.Value)
		if !a.maySucceed() || !b.maySucceed() {
			joined.Traits &^= domain.Fallible // on the paths that return it, it may always be non-nil
		}
		if b.May == domain.Zero || a.Origin == b.Origin {
			joined.Origin, joined.Beside = a.Origin, a.Beside
		}
	case a.Has(domain.InRequeue | domain.BesideRequeue):
		joined.Origin, joined.Traits = a.Origin, a.Traits&(domain.InRequeue|domain.BesideRequeue)|domain.Widened
	case !leaf.Core:
		joined.Value = leaf.Unknown()
	}
	if a.ref == b.ref || b.May == domain.Zero {
		joined.ref = a.ref
	}
	return joined
}

// losses returns the marks for what p knows and joined does not.
func (w *walker) losses(p, joined *state) []Mark {
	scratch := p.clone()
	for _, e := range p.entries {
		i, _ := joined.find(e.slot)
		now := joined.entries[i]
		vague := e.Value == w.leaf(e.slot).Unknown() || e.Has(domain.Widened) && e.May&domain.Zero != 0 && e.May != domain.Zero
		if !vague && (e.May != now.May || e.Is != now.Is || e.Not != now.Not) {
			w.forgotten[e.slot] = true
			scratch.marks = append(scratch.marks, Mark{Kind: Forgot, Value: e.Value, Slot: int32(e.slot)})
		}
		if e.ref != now.ref {
			w.escape(scratch, e.Atom)
		} else if e.Has(domain.InRequeue) && e.May != domain.Zero && e.Origin != now.Origin {
			w.release(scratch, e.Origin)
		}
	}
	return scratch.marks
}

// splitWidened forks p on whether a joined Result among outs asks for a requeue, if that is open.
func (w *walker) splitWidened(p *state, outs []Atom) []*state {
	for i, a := range outs {
		if a.Has(domain.Widened) && w.Own.Outputs[i].IsRequeueField() && a.May == domain.Zero|domain.Positive {
			q := p.clone()
			w.narrow(p, a, domain.PositiveValue)
			w.narrow(q, a, domain.ZeroValue)
			return []*state{p, q}
		}
	}
	return nil
}

// unpairWidened keeps a joined requeue among outs from standing beside an error,
// since the join has lost which of the two came together.
func (w *walker) unpairWidened(outs []Atom) {
	for i, a := range outs {
		switch err := w.Own.Err; {
		case err < 0 || !a.Has(domain.Widened) || !w.Own.Outputs[i].IsRequeueField() || !a.Asks():
		case outs[err].May&domain.Zero != 0:
			outs[err] = Atom{Value: domain.ZeroValue}
		default:
			outs[i] = Atom{Value: w.Own.Outputs[i].Unknown()}
		}
	}
}
