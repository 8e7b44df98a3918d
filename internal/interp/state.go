package interp

import (
	"encoding/binary"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/domain"
	"github.com/reconcilelint/reconcilelint/internal/summary"
)

// An Atom is one leaf's value on one path.
type Atom struct {
	domain.Value
	id     int32   // shared by copies; 0 if there are none
	Origin *Origin // what made the requeue or error that it belongs to
	Beside *Origin // of an error: the requeue that came beside it
	ref    slot    // of a pointer: the first leaf that it points to
}

// A slot is a place for an atom: a leaf of a store.
type slot int32

func (s slot) holder() int { return int(s / domain.MaxLeaves) }

// A holder is a register, a variable, an input, or an object that a call returned.
type holder struct {
	holderKey
	layout domain.Layout
	kept   int // the last epoch in which it was found live
}

type holderKey struct {
	value ssa.Value // nil for an input
	// n is 0 for the value itself. Others hang on it, and live as long as a pointer does.
	n int
}

// A state is the state of a walk, and what has happened since the last node.
type state struct {
	entries []entry // by slot; a missing leaf is unknown
	control
	marks []Mark
}

type entry struct {
	slot slot
	Atom
}

// A control is the part of a state that belongs to no value.
type control struct {
	pending   uint64 // the deferred calls still to run, as indices of plan.defers
	unwinding bool   // the function has begun to run them
	returned  Atom   // and this was its error before it did
	callback  summary.Callback
	cause     cause
}

func (p *state) clone() *state {
	return &state{append(make([]entry, 0, len(p.entries)+8), p.entries...), p.control, slices.Clip(p.marks)}
}

func (p *state) find(s slot) (int, bool) {
	return slices.BinarySearchFunc(p.entries, s, func(e entry, s slot) int { return int(e.slot - s) })
}

func (p *state) set(s slot, atoms ...Atom) {
	for _, a := range atoms {
		if i, ok := p.find(s); ok {
			p.entries[i].Atom = a
		} else {
			p.entries = slices.Insert(p.entries, i, entry{s, a})
		}
		s++
	}
}

// slot returns the first slot of a store, which it makes if need be.
func (w *walker) slot(key holderKey, l domain.Layout) slot {
	i, ok := w.holderIndex[key]
	if !ok {
		i = len(w.holders)
		w.holderIndex[key] = i
		w.holders = append(w.holders, holder{holderKey: key, layout: l})
	}
	return slot(i * domain.MaxLeaves)
}

func (w *walker) leaf(s slot) domain.Leaf { return w.holders[s.holder()].layout[s%domain.MaxLeaves] }

// get returns n atoms from s on, each with an identity that its copies will share.
func (w *walker) get(p *state, s slot, n int) []Atom {
	atoms := make([]Atom, n)
	for j := range atoms {
		i, ok := p.find(s)
		if !ok {
			p.entries = slices.Insert(p.entries, i, entry{s, Atom{Value: w.leaf(s).Unknown()}})
		}
		if e := &p.entries[i]; e.id == 0 && e.May != domain.Zero {
			e.id = w.newID()
		}
		atoms[j] = p.entries[i].Atom
		s++
	}
	return atoms
}

func (w *walker) newID() int32 {
	w.lastID++
	return w.lastID
}

// allocate returns the store for key, after moving an earlier object out of it
// if something still points there, as it may in a loop.
func (w *walker) allocate(p *state, key holderKey, l domain.Layout) slot {
	s := w.slot(key, l)
	pointedTo := func(s slot) bool {
		return slices.ContainsFunc(p.entries, func(e entry) bool { return e.ref.holder() == s.holder() })
	}
	if !pointedTo(s) {
		return s
	}
	spare := s
	for pointedTo(spare) {
		key.n += domain.MaxLeaves * domain.MaxLeaves
		spare = w.slot(key, l)
	}
	p.set(spare, w.get(p, s, len(l))...)
	for i := range p.entries {
		if e := &p.entries[i]; e.ref.holder() == s.holder() {
			e.ref += spare - s
		}
	}
	return s
}

// prune drops what nothing can read from the given point on.
func (w *walker) prune(p *state, at Point) {
	w.epoch++
	isKept := func(s slot) bool { return w.holders[s.holder()].kept == w.epoch }
	for i, e := range p.entries {
		if h := e.slot.holder(); (i == 0 || p.entries[i-1].slot.holder() != h) && w.isLive(w.holders[h], at) {
			w.holders[h].kept = w.epoch
		}
	}
	for more := true; more; {
		more = false
		for _, e := range p.entries {
			if e.ref != 0 && isKept(e.slot) && !isKept(e.ref) {
				w.holders[e.ref.holder()].kept, more = w.epoch, true
			}
		}
	}
	p.entries = slices.DeleteFunc(p.entries, func(e entry) bool { return !isKept(e.slot) })
}

func (w *walker) isLive(s holder, at Point) bool {
	if s.value == nil || s.n != 0 {
		return s.value == nil
	}
	owner := s.value.Parent()
	if !w.Includes(owner) { // a variable of a function around this one
		owner = w.Func
	}
	if owner == at.Block.Parent() {
		return w.Live(s.value, at.Block, at.Step)
	}
	for f := at.frame; f != nil; f = f.resume.frame {
		if f.resume.Block.Parent() == owner {
			return true
		}
	}
	return false
}

// canonicalize renumbers identities in order, so that equal states have equal keys.
func (w *walker) canonicalize(p *state) string {
	highest := int32(0)
	for _, e := range p.entries {
		highest = max(highest, e.id)
	}
	ids := make([]struct{ copies, renamed int32 }, highest+1)
	for _, e := range p.entries {
		ids[e.id].copies++
	}
	next := int32(0)
	for i := range p.entries {
		id := &ids[p.entries[i].id]
		if p.entries[i].id != 0 && id.copies > 1 && id.renamed == 0 {
			next++
			id.renamed = next
		}
		p.entries[i].id = id.renamed
	}
	p.entries = slices.DeleteFunc(p.entries, func(e entry) bool { return e.Atom == Atom{Value: w.leaf(e.slot).Unknown()} })

	w.keyBuffer = w.keyBuffer[:0]
	for _, e := range p.entries {
		w.keyBuffer = e.appendKey(w.keyBuffer)
	}
	return string(w.keyBuffer)
}

func (e entry) appendKey(key []byte) []byte {
	for _, n := range [...]int32{int32(e.slot), e.id, e.Origin.number(), e.Beside.number(), int32(e.ref)} {
		key = binary.AppendUvarint(key, uint64(n))
	}
	return e.AppendKey(key)
}

// origins returns where the values of p come from.
func (p *state) origins() []*Origin {
	var origins []*Origin
	for _, e := range p.entries {
		for _, o := range [...]*Origin{e.Origin, e.Beside} {
			if o != nil && !slices.Contains(origins, o) {
				origins = append(origins, o)
			}
		}
	}
	return origins
}
