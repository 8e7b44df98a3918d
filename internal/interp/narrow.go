package interp

import (
	"github.com/reconcilelint/reconcilelint/internal/domain"
)

// narrow assumes that a and all its copies fit want.
// It returns the new a, and false if that cannot be.
func (w *walker) narrow(p *state, a Atom, want domain.Value) (Atom, bool) {
	v, ok := a.Meet(want)
	if !ok || v == a.Value {
		return a, ok
	}
	if a.Has(domain.CannotFailYet) && v.May == domain.Positive {
		p.mark(Hypothetical, nil, nil)
	}
	if a.Has(domain.BesideRequeue) && a.Origin.Target.In != domain.Bare {
		p.mark(Released, a.Origin, nil) // the carrier was known too vaguely to tell whether it can go this way
	}
	if a.Origin.Is(Failed) && v.May == domain.Zero && !a.Has(domain.HelperVerdict|domain.ErrorText) {
		p.mark(Cleared, a.Origin, nil)
	}
	for i := range p.entries {
		e := &p.entries[i]
		if a.id == 0 || e.id != a.id {
			continue
		}
		before := e.Atom
		if e.Value, ok = e.Meet(want); !ok {
			return a, false
		}
		if w.forgotten[e.slot] {
			p.marks = append(p.marks, Mark{Kind: Assumed, Value: e.Value, Slot: int32(e.slot)})
		}
		switch class := w.leaf(e.slot).Class; {
		case class == domain.ErrorLeaf && e.May == domain.Zero:
			e.Atom = Atom{Value: domain.ZeroValue}
		case class == domain.PointerLeaf && e.May == domain.Zero:
			e.id, e.ref = 0, 0
		case e.May == domain.Zero:
			e.id, e.Traits = 0, e.Traits&^domain.Presumed
		}
		if before.Has(domain.InRequeue) && before.mayAsk() && !e.mayAsk() && !before.Origin.Is(Input) {
			p.mark(Released, before.Origin, nil)
		}
		if before.Beside != nil && before.May != e.May {
			w.noteErrorBeside(p, before.Beside, e.May == domain.Zero)
		}
	}
	a.Value = v
	return a, true
}

// noteErrorBeside notes that the error which came beside a requeue has turned out nil or not.
func (w *walker) noteErrorBeside(p *state, requeue *Origin, isNil bool) {
	if !isNil {
		p.mark(BesideFailure, requeue, nil)
		return
	}
	p.mark(BesideNil, requeue, nil)
	for i := range p.entries {
		if e := &p.entries[i]; e.Origin == requeue {
			e.Traits &^= domain.ReturnedAsPair | domain.ErrNotYetNonNil | domain.PairedByCallee
		}
	}
}

// retag changes the traits of a and all its copies.
func (p *state) retag(a Atom, add, remove domain.Traits) Atom {
	for i := range p.entries {
		if e := &p.entries[i]; a.id != 0 && e.id == a.id {
			e.Traits = e.Traits&^remove | add
		}
	}
	a.Traits = a.Traits&^remove | add
	return a
}

// mayAsk reports whether a asks for a requeue in one of the states that it may have been joined from.
func (a Atom) mayAsk() bool { return a.Asks() || a.Has(domain.Widened) && a.May&domain.Positive != 0 }

// isRequeue reports whether a is the field by which a followed requeue asks.
func (a Atom) isRequeue() bool { return a.Has(domain.InRequeue) && a.Asks() }
