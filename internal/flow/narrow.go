package flow

import (
	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/domain"
)

// narrow assumes that a and all its copies fit want.
// It returns the new a, and false if that cannot be.
func (w *walker) narrow(p *path, a atom, want domain.Value) (atom, bool) {
	v, ok := a.Meet(want)
	if !ok || v == a.Value {
		return a, ok
	}
	if a.Has(domain.CannotFailYet) && v.May == domain.Positive {
		p.mark(blocked, nil, nil) // no requeue is lost on a path that cannot be taken
	}
	for i := range p.entries {
		e := &p.entries[i]
		if a.id == 0 || e.id != a.id {
			continue
		}
		before := e.atom
		if e.Value, ok = e.Meet(want); !ok {
			return a, false
		}
		switch class := w.leaf(e.slot).Class; {
		case class == domain.ErrorLeaf && e.May == domain.Zero:
			e.atom = atom{Value: domain.ZeroValue}
		case class == domain.PointerLeaf && e.May == domain.Zero:
			e.id, e.ref = 0, 0
		case e.May == domain.Zero:
			e.id, e.Traits = 0, e.Traits&^domain.Presumed
		}
		if before.Has(domain.InRequeue) && before.Asks() && !e.Asks() && !before.src.is(passed) {
			p.mark(released, before.src, nil)
		}
		if before.mate != nil && before.May != e.May {
			w.settleMate(p, before.mate, e.May == domain.Zero)
		}
	}
	a.Value = v
	return a, true
}

// settleMate notes that the error which came beside a requeue has turned out nil or not.
func (w *walker) settleMate(p *path, requeue *origin, isNil bool) {
	if !isNil {
		p.mark(mateFailed, requeue, nil)
		return
	}
	p.mark(mateIsNil, requeue, nil)
	for i := range p.entries {
		if e := &p.entries[i]; e.src == requeue {
			e.Traits &^= domain.ReturnedAsPair | domain.ErrNotYetNonNil | domain.PairedByCallee
		}
	}
}

// retag changes the traits of a and all its copies.
func (p *path) retag(a atom, add, remove domain.Traits) atom {
	for i := range p.entries {
		if e := &p.entries[i]; a.id != 0 && e.id == a.id {
			e.Traits = e.Traits&^remove | add
		}
	}
	a.Traits = a.Traits&^remove | add
	return a
}

// noteTest marks that instr looks at a, if a belongs to a requeue.
func (w *walker) noteTest(p *path, a atom, instr ssa.Instruction) {
	switch {
	case a.Has(domain.BesideRequeue):
		p.mark(testedSibling, a.src, instr)
	case a.Has(domain.InRequeue) && a.May == domain.Zero:
		p.mark(testedOther, a.src, instr)
	case a.Has(domain.InRequeue):
		p.mark(tested, a.src, instr)
	}
}
