package interp

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/domain"
)

// gather returns the leaves of one Result that stands for all: one that asks for a requeue, if any does.
func (w *walker) gather(p *state, results [][]Atom) []Atom {
	rank := func(result []Atom) (n int) {
		for _, a := range result {
			switch {
			case a.isRequeue():
				return 2
			case a.May != domain.Zero:
				n = 1
			}
		}
		return n
	}
	chosen := slices.MaxFunc(results, func(a, b []Atom) int { return rank(a) - rank(b) })
	for _, result := range results {
		for i, a := range result {
			if a.Has(domain.InRequeue) && a.May != domain.Zero && a.Origin != chosen[i].Origin {
				w.release(p, a.Origin) // its fate is that of the chosen one
			}
		}
	}
	return chosen
}

// element forks p on which element of a slice of Results instr points to: the one that stands for all, or another.
func (w *walker) element(p *state, instr *ssa.IndexAddr) []*state {
	l := w.Layout(instr.X.Type())[1:]
	chosen := w.read(p, instr.X)[1:]
	if slices.ContainsFunc(*instr.Referrers(), func(use ssa.Instruction) bool {
		_, load := use.(*ssa.UnOp)
		return !load
	}) {
		w.escape(p, chosen...)
		return []*state{p}
	}
	var owed *Origin
	for _, a := range chosen {
		switch {
		case !a.Has(domain.InRequeue) || a.May == domain.Zero:
		case a.Origin.Is(Input):
			if !slices.Contains(w.Picks, a.Origin.input) {
				w.Picks = append(w.Picks, a.Origin.input)
			}
		case a.Asks():
			owed = a.Origin
			w.release(p, owed)
		}
	}
	forks := []*state{p}
	if slices.ContainsFunc(chosen, func(a Atom) bool { return a.May != domain.Zero }) {
		forks = append(forks, p.clone())
	}
	ptr := Atom{Value: domain.PositiveValue, ref: w.allocate(p, holderKey{instr, 1}, l)}
	p.set(ptr.ref, chosen...)
	w.define(p, instr, ptr)
	if owed.Is(Received) {
		p.mark(Incurred, owed, instr)
	}
	return forks
}
