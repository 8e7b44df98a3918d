package flow

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/domain"
)

// escape gives atoms to code that the walk cannot see,
// which may act on a requeue and change what a pointer points to.
func (w *walker) escape(p *path, atoms ...atom) {
	for _, a := range atoms {
		if a.Has(domain.InRequeue) && a.May != domain.Zero && a.ref == 0 {
			w.release(p, a.src)
			if a.Asks() {
				p.mark(blocked, nil, nil) // it may stand for others, as a returned requeue does
			}
		}
		if a.ref != 0 {
			w.forget(p, slot(a.ref.store()*domain.MaxLeaves))
		}
	}
}

// forget lets a whole store escape, and leaves it unknown.
func (w *walker) forget(p *path, s slot) {
	l := w.stores[s.store()].layout
	old := w.get(p, s, len(l))
	p.set(s, unknowns(l)...)
	w.escape(p, old...)
}

// keep is like escape for atoms that are stored: whoever reads them can deal with an error too.
func (w *walker) keep(p *path, atoms ...atom) {
	w.escape(p, atoms...)
	for _, a := range atoms {
		if a.src == nil || a.Has(domain.InRequeue|domain.BesideRequeue|domain.ErrorText) || a.May == domain.Zero {
			continue
		}
		if a.src.is(passed) {
			w.release(p, a.src)
		} else if a.src == p.failure.src {
			p.failure.handled = true
		}
	}
}

func (w *walker) release(p *path, o *origin) {
	o.kept = true
	if !o.is(passed) {
		p.mark(released, o, nil)
	} else if !slices.Contains(w.keeps, o.input) {
		w.keeps = append(w.keeps, o.input)
	}
}

func (w *walker) escapeOperands(p *path, instr ssa.Instruction) {
	_, computes := instr.(ssa.Value)
	for _, v := range w.Operands(instr) {
		if computes {
			w.escape(p, w.read(p, v)...)
		} else {
			w.keep(p, w.read(p, v)...)
		}
	}
}

// relay notes that instr may pass on a requeue that the path has tested.
// If that is an input, the function is an accumulator to its callers.
func (w *walker) relay(p *path, instr ssa.Instruction) {
	p.mark(relayed, nil, instr)
	for i, slot := range w.inputs {
		if in := w.get(p, slot, 1)[0]; w.Own.Inputs[i].IsRequeueField() && in.Asks() {
			w.release(p, in.src)
		}
	}
}
