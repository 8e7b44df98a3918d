package interp

import (
	"go/token"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/domain"
	"github.com/reconcilelint/reconcilelint/internal/plan"
)

// queueGet forks p on whether the queue has shut down or hands out a key.
func (w *walker) queueGet(p *state, s *plan.Call) []*state {
	atoms := unknowns(w.Layout(s.Signature().Results()))
	shutDown := p.clone()
	atoms[len(atoms)-1].Value = domain.PositiveValue
	w.define(shutDown, s.Register(), atoms...)
	atoms[len(atoms)-1].Value = domain.ZeroValue
	w.define(p, s.Register(), atoms...)
	p.mark(Incurred, w.origin(originKey{Kind: Queued, Instr: s.Instr}), s.Instr)
	return []*state{p, shutDown}
}

func (w *walker) numRequeues(p *state, s *plan.Call) {
	o := w.origin(originKey{Kind: Queued, Instr: s.Instr})
	p.mark(Incurred, o, s.Instr)
	w.define(p, s.Register(), Atom{Value: domain.Value{May: domain.Zero | domain.Positive, Traits: domain.RetryCount}, Origin: o})
}

// compareCount marks on which side of a limit the path is, if "x op y" tests a count of retries.
func (p *state) compareCount(test *ssa.BinOp, op token.Token, x, y Atom) {
	diff := 1
	if y.Has(domain.RetryCount) {
		x, y, diff = y, x, -1
	}
	if !x.Has(domain.RetryCount) || y.May == domain.Zero {
		return
	}
	kind := CountBelow
	if op == token.EQL || op != token.NEQ && domain.Ordered(op, diff) {
		kind = CountReached
	}
	p.markValue(kind, x.Origin, test, y.Value)
}
