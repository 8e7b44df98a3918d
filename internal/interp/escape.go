package interp

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/domain"
)

// escape gives atoms to code that the walk cannot see,
// which may act on a requeue and change what a pointer points to.
func (w *walker) escape(p *state, atoms ...Atom) {
	for _, a := range atoms {
		if a.Has(domain.InRequeue) && a.May != domain.Zero && a.ref == 0 {
			w.release(p, a.Origin)
			if a.mayAsk() {
				p.mark(Escaped, a.Origin, nil)
			}
		}
		if a.ref != 0 {
			w.forget(p, slot(a.ref.holder()*domain.MaxLeaves))
		}
	}
}

// forget lets a whole store escape, and leaves it unknown.
func (w *walker) forget(p *state, s slot) {
	l := w.holders[s.holder()].layout
	old := w.get(p, s, len(l))
	p.set(s, unknowns(l)...)
	w.escape(p, old...)
}

// keep is like escape for atoms that are stored: whoever reads them can deal with an error too.
func (w *walker) keep(p *state, atoms ...Atom) {
	w.escape(p, atoms...)
	for _, a := range atoms {
		if a.Origin == nil || a.Has(domain.InRequeue|domain.BesideRequeue|domain.ErrorText) || a.May == domain.Zero {
			continue
		}
		if a.Origin.Is(Input) {
			w.release(p, a.Origin)
		} else if a.Origin.Is(Failed) {
			p.mark(Kept, a.Origin, nil)
		}
	}
}

func (w *walker) release(p *state, o *Origin) {
	o.Escapes = true
	if !o.Is(Input) {
		p.mark(Released, o, nil)
	} else if !slices.Contains(w.Keeps, o.input) {
		w.Keeps = append(w.Keeps, o.input)
	}
}

func (w *walker) escapeOperands(p *state, instr ssa.Instruction) {
	_, computes := instr.(ssa.Value)
	for _, v := range w.Operands(instr) {
		if computes {
			w.escape(p, w.read(p, v)...)
		} else {
			w.keep(p, w.read(p, v)...)
		}
	}
}

// signal notes that instr may pass on a requeue that the path has tested.
// If that is an input, the function is an accumulator to its callers.
func (w *walker) signal(p *state, instr ssa.Instruction) {
	p.mark(Signalled, nil, instr)
	for i, slot := range w.inputs {
		if in := w.get(p, slot, 1)[0]; w.Own.Inputs[i].IsRequeueField() && in.Asks() {
			w.release(p, in.Origin)
		}
	}
}
