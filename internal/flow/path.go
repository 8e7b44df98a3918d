package flow

import (
	"encoding/binary"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/domain"
	"github.com/reconcilelint/reconcilelint/internal/summary"
)

// An atom is one leaf's value on one path.
type atom struct {
	domain.Value
	id   int32   // shared by copies; 0 if there are none
	src  *origin // what made the requeue or error that it belongs to
	mate *origin // of an error: the requeue that came beside it
	ref  slot    // of a pointer: the first leaf that it points to
}

// A slot is a place for an atom: a leaf of a store.
type slot int32

func (s slot) store() int { return int(s / domain.MaxLeaves) }

// A store is a register, a variable, an input, or an object that a call returned.
type store struct {
	storeKey
	layout domain.Layout
}

type storeKey struct {
	value ssa.Value // nil for an input
	// n is 0 for the value itself. Others hang on it, and live as long as a pointer does.
	n int
}

// A path is the state of a walk, and what has happened since the last node.
type path struct {
	entries []entry // by slot; a missing leaf is unknown
	watch
	marks []mark
}

type entry struct {
	slot slot
	atom
}

// A watch is the part of a state that belongs to no value.
type watch struct {
	pending   uint64 // the deferred calls still to run, as indices of plan.defers
	unwinding bool   // the function has begun to run them
	returned  atom   // and this was its error before it did
	callback  summary.Callback
	failure   failure
	item      item
}

func (p *path) clone() *path {
	return &path{append(make([]entry, 0, len(p.entries)+8), p.entries...), p.watch, slices.Clip(p.marks)}
}

func (p *path) find(s slot) (int, bool) {
	return slices.BinarySearchFunc(p.entries, s, func(e entry, s slot) int { return int(e.slot - s) })
}

func (p *path) set(s slot, atoms ...atom) {
	for _, a := range atoms {
		if i, ok := p.find(s); ok {
			p.entries[i].atom = a
		} else {
			p.entries = slices.Insert(p.entries, i, entry{s, a})
		}
		s++
	}
}

// slot returns the first slot of a store, which it makes if need be.
func (w *walker) slot(key storeKey, l domain.Layout) slot {
	i, ok := w.storeIndex[key]
	if !ok {
		i = len(w.stores)
		w.storeIndex[key] = i
		w.stores = append(w.stores, store{key, l})
	}
	return slot(i * domain.MaxLeaves)
}

func (w *walker) leaf(s slot) domain.Leaf { return w.stores[s.store()].layout[s%domain.MaxLeaves] }

// get returns n atoms from s on, each with an identity that its copies will share.
func (w *walker) get(p *path, s slot, n int) []atom {
	atoms := make([]atom, n)
	for j := range atoms {
		i, ok := p.find(s)
		if !ok {
			p.entries = slices.Insert(p.entries, i, entry{s, atom{Value: w.leaf(s).Unknown()}})
		}
		if e := &p.entries[i]; e.id == 0 && e.May != domain.Zero {
			e.id = w.newID()
		}
		atoms[j] = p.entries[i].atom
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
func (w *walker) allocate(p *path, key storeKey, l domain.Layout) slot {
	s := w.slot(key, l)
	pointedTo := func(s slot) bool {
		return slices.ContainsFunc(p.entries, func(e entry) bool { return e.ref.store() == s.store() })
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
		if e := &p.entries[i]; e.ref.store() == s.store() {
			e.ref += spare - s
		}
	}
	return s
}

// prune drops what nothing can read from the given point on.
func (w *walker) prune(p *path, at point) {
	keep := w.scratch[:0]
	for i, e := range p.entries {
		if s := e.slot.store(); (i == 0 || p.entries[i-1].slot.store() != s) && w.isLive(w.stores[s], at) {
			keep = append(keep, s)
		}
	}
	for n := -1; n != len(keep); {
		n = len(keep)
		for _, e := range p.entries {
			if e.ref != 0 && !slices.Contains(keep, e.ref.store()) && slices.Contains(keep, e.slot.store()) {
				keep = append(keep, e.ref.store())
			}
		}
	}
	p.entries = slices.DeleteFunc(p.entries, func(e entry) bool { return !slices.Contains(keep, e.slot.store()) })
	w.scratch = keep
}

func (w *walker) isLive(s store, at point) bool {
	if s.value == nil || s.n != 0 {
		return s.value == nil
	}
	owner := s.value.Parent()
	if !w.Includes(owner) { // a variable of a function around this one
		owner = w.Func
	}
	if owner == at.block.Parent() {
		return w.Live(s.value, at.block, at.step)
	}
	for f := at.frame; f != nil; f = f.resume.frame {
		if f.resume.block.Parent() == owner {
			return true
		}
	}
	return false
}

// blur forgets all that is not core, and reports whether there was any such.
func (w *walker) blur(p *path) bool {
	n := len(p.entries)
	p.entries = slices.DeleteFunc(p.entries, func(e entry) bool { return !w.leaf(e.slot).Core && !e.Has(domain.InRequeue) })
	for i := range p.entries {
		if e := &p.entries[i]; e.src != nil && e.src.kind == failed {
			e.src, e.Traits, e.Not = nil, e.Traits&^domain.Provenance, ""
		}
	}
	return len(p.entries) < n
}

// canonicalize renumbers identities in order, so that equal states have equal keys.
func (w *walker) canonicalize(p *path) string {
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
	p.entries = slices.DeleteFunc(p.entries, func(e entry) bool { return e.atom == atom{Value: w.leaf(e.slot).Unknown()} })

	key := w.keyBuffer[:0]
	for _, e := range p.entries {
		for _, n := range [...]int32{int32(e.slot), e.id, e.src.number(), e.mate.number(), int32(e.ref)} {
			key = binary.AppendUvarint(key, uint64(n))
		}
		key = e.AppendKey(key)
	}
	w.keyBuffer = key
	return string(key)
}
