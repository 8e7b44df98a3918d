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
		w.holders = append(w.holders, holder{key, l})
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
	keep := w.scratch[:0]
	for i, e := range p.entries {
		if s := e.slot.holder(); (i == 0 || p.entries[i-1].slot.holder() != s) && w.isLive(w.holders[s], at) {
			keep = append(keep, s)
		}
	}
	for n := -1; n != len(keep); {
		n = len(keep)
		for _, e := range p.entries {
			if e.ref != 0 && !slices.Contains(keep, e.ref.holder()) && slices.Contains(keep, e.slot.holder()) {
				keep = append(keep, e.ref.holder())
			}
		}
	}
	p.entries = slices.DeleteFunc(p.entries, func(e entry) bool { return !slices.Contains(keep, e.slot.holder()) })
	w.scratch = keep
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

// blur forgets all that is not core, and reports whether there was any such.
func (w *walker) blur(p *state) bool {
	n := len(p.entries)
	p.entries = slices.DeleteFunc(p.entries, func(e entry) bool { return !w.leaf(e.slot).Core && !e.Has(domain.InRequeue) })
	for i := range p.entries {
		if e := &p.entries[i]; e.Origin != nil && e.Origin.Kind == Failed {
			e.Origin, e.Traits, e.Not = nil, e.Traits&^domain.Provenance, ""
		}
	}
	return len(p.entries) < n
}

// canonicalize renumbers identities in order, so that equal states have equal keys.
func (w *walker) canonicalize(p *state) string {
	ids := make([]int32, len(p.entries))
	next := int32(0)
	for i, e := range p.entries {
		for j := i + 1; e.id != 0 && ids[i] == 0 && j < len(ids); j++ {
			if p.entries[j].id == e.id {
				next++
				for k := i; k < len(ids); k++ {
					if p.entries[k].id == e.id {
						ids[k] = next
					}
				}
			}
		}
	}
	for i := range ids {
		p.entries[i].id = ids[i]
	}
	p.entries = slices.DeleteFunc(p.entries, func(e entry) bool { return e.Atom == Atom{Value: w.leaf(e.slot).Unknown()} })

	key := w.keyBuffer[:0]
	for _, e := range p.entries {
		for _, n := range [...]int32{int32(e.slot), e.id, e.Origin.number(), e.Beside.number(), int32(e.ref)} {
			key = binary.AppendUvarint(key, uint64(n))
		}
		key = e.AppendKey(key)
	}
	w.keyBuffer = key
	return string(key)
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
