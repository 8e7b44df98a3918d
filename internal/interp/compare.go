package interp

import (
	"go/token"
	"go/types"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/domain"
	"github.com/reconcilelint/reconcilelint/internal/plan"
	"github.com/reconcilelint/reconcilelint/internal/trace"
)

// compare forks p into the paths on which a comparison is true and false.
func (w *walker) compare(p *state, instr *ssa.BinOp) []*state {
	l := w.Layout(instr.X.Type())
	xs, ys := w.read(p, instr.X), w.read(p, instr.Y)
	if len(xs) == 0 || len(xs) != len(ys) {
		return []*state{p}
	}
	if _, ok := instr.X.Type().Underlying().(*types.Struct); ok {
		return w.compareFields(p, instr, l, xs, ys, instr.Op == token.EQL)
	}
	x, y := xs[0], ys[0]
	if l.IsError() || x.Has(domain.ErrorText) || y.Has(domain.ErrorText) {
		return w.compareErrors(p, instr, x, y)
	}
	if x.id == 0 && y.id == 0 && x.Value == l[0].Unknown() && !x.Has(domain.RetryCount) && !y.Has(domain.RetryCount) {
		return []*state{p} // there is nothing to learn
	}
	w.noteTest(p, x, instr)
	w.noteTest(p, y, instr)
	if x.isRequeue() && y.Is != "" && (instr.Op == token.EQL || instr.Op == token.NEQ) {
		w.release(p, x.Origin) // which delay it asks for is not kept
	}

	var forks []*state
	for _, holds := range []bool{true, false} {
		q, op := p.clone(), instr.Op
		if !holds {
			op = domain.Negate(op)
		}
		if !w.relate(q, op, l[0], x, y) {
			continue
		}
		verdict := Atom{Value: domain.Truth(holds)}
		for _, a := range []Atom{x, y} {
			if a.Has(domain.BesideRequeue) {
				verdict.Origin, verdict.Traits = a.Origin, domain.BesideRequeue
			}
		}
		verdict = w.evidenceBehind(q, verdict, x, l[0])
		q.compareCount(instr, op, x, y)
		w.define(q, instr, verdict)
		forks = append(forks, q)
	}
	return forks
}

// compareFields forks p into one path on which all fields are equal,
// and one for each field that can be the first to differ.
func (w *walker) compareFields(p *state, v ssa.Value, l domain.Layout, xs, ys []Atom, ifEqual bool) []*state {
	var forks []*state
	for i := range l {
		for _, a := range []Atom{xs[i], ys[i]} {
			w.noteTest(p, a, v.(ssa.Instruction))
			if a.Has(domain.InRequeue) && a.Origin.Is(Written) && xs[i].Has(domain.InRequeue) == ys[i].Has(domain.InRequeue) {
				w.release(p, a.Origin) // it may exist only to be compared with
			}
		}
	}
	for i, leaf := range l {
		if q := p.clone(); w.relate(q, token.NEQ, leaf, xs[i], ys[i]) {
			w.define(q, v, Atom{Value: domain.Truth(!ifEqual)})
			forks = append(forks, q)
		}
		if !w.relate(p, token.EQL, leaf, xs[i], ys[i]) {
			return forks
		}
	}
	w.define(p, v, Atom{Value: domain.Truth(ifEqual)})
	return append(forks, p)
}

// switchOnType forks p on one case of a type switch, so that the contract of
// a helper for several kinds of object holds for the kind that it is given.
func (w *walker) switchOnType(p *state, instr *ssa.TypeAssert) []*state {
	x, is := w.scalar(p, instr.X), domain.Holding(instr.AssertedType)
	if w.Layout(instr.X.Type()).IsTagged() {
		w.noteTest(p, x, instr)
		if is = domain.Tag(instr.AssertedType); types.IsInterface(instr.AssertedType) || !instr.CommaOk {
			is.Is = ""
		}
	}
	if !instr.CommaOk || is.Is == "" {
		w.escapeOperands(p, instr)
		return []*state{p}
	}
	var forks []*state
	for i, want := range []domain.Value{is, {May: domain.Zero | domain.Positive, Not: is.Is}} {
		q := p.clone()
		if _, ok := w.narrow(q, x, want); ok {
			if i == 0 && trace.IsRead(instr) {
				w.escapeOperands(q, instr)
			}
			w.define(q, instr, append(unknowns(w.Layout(instr.AssertedType)), Atom{Value: domain.Truth(i == 0)})...)
			forks = append(forks, q)
		}
	}
	return forks
}

// relate assumes that "x op y" holds, and reports whether it can.
func (w *walker) relate(p *state, op token.Token, l domain.Leaf, x, y Atom) bool {
	if x.id != 0 && x.id == y.id {
		return domain.Ordered(op, 0)
	}
	wantX, wantY := l.Relate(op, x.Value, y.Value)
	_, ok := w.narrow(p, x, wantX)
	if ok {
		_, ok = w.narrow(p, y, wantY)
	}
	return ok
}

func (w *walker) isZero(p *state, s *plan.Call) []*state {
	if s.Register() == nil || !w.Tracks(s.Register()) || len(s.Operands) == 0 {
		return w.unknown(p, s)
	}
	l := w.Layout(s.Operands[0].Type())
	deep := w.unpack(p, l, w.read(p, s.Operands[0]))
	if l[0].Elem == nil {
		return w.compareFields(p, s.Register(), l, deep, zeros(l), true)
	}
	var forks []*state
	if q := p.clone(); deep[0].May&domain.Zero != 0 {
		w.narrow(q, deep[0], domain.ZeroValue)
		w.define(q, s.Register(), Atom{Value: domain.PositiveValue})
		forks = append(forks, q)
	}
	if _, ok := w.narrow(p, deep[0], domain.PositiveValue); ok {
		forks = append(forks, w.compareFields(p, s.Register(), l[0].Elem, deep[1:], zeros(l[0].Elem), true)...)
	}
	return forks
}
