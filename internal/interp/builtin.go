package interp

import (
	"go/types"

	"github.com/reconcilelint/reconcilelint/internal/domain"
	"github.com/reconcilelint/reconcilelint/internal/plan"
	"github.com/reconcilelint/reconcilelint/internal/trace"
)

func (w *walker) builtin(p *state, s *plan.Call) {
	result := s.Register()
	switch name := s.Value.Name(); {
	case name == "recover":
		w.define(p, result, Atom{Value: domain.ZeroValue}) // no path of the walk panics
	case name == "len" && trace.HasFixedLength(s.Args[0].Type()):
		w.lengthOf(p, s)
	case name == "append" && len(s.Args) == 2:
		w.append(p, s)
	default:
		for _, v := range s.Operands {
			w.escape(p, w.read(p, v)...)
		}
	}
}

// lengthOf gives the length of a slice the slice's identity, so that a test of one narrows the other.
func (w *walker) lengthOf(p *state, s *plan.Call) {
	n := w.scalar(p, s.Args[0])
	if _, slice := s.Args[0].Type().Underlying().(*types.Slice); !slice {
		n.id = 0 // a string would take the number for its value
	}
	n.Is, n.Not, n.Traits = "", "", n.Traits&domain.BesideRequeue
	w.define(p, s.Register(), n)
}

func (w *walker) append(p *state, s *plan.Call) {
	l := w.Layout(s.Args[0].Type())
	length := Atom{Value: domain.Leaf{}.Unknown()}
	old, more := w.scalar(p, s.Args[0]), w.scalar(p, s.Args[1])
	if old.May == domain.Positive || more.May == domain.Positive || trace.IsVarargs(s.Args[1]) {
		length.Value = domain.PositiveValue
	} else if more.May == domain.Zero {
		length = old
	}
	if l.IsErrorSlice() {
		// Which call failed is forgotten, or each would make a state of its own.
		errs := w.errorOperands(p, s.Operands)
		joined := join(errs)
		w.keep(p, errs...)
		if !joined.Origin.Is(Input) && !joined.Has(domain.JoinedToTerminal) {
			unclassified := joined.Traits.Unclassified()
			joined.Origin, joined.Not, joined.Traits = nil, "", joined.Traits&^domain.Provenance
			if unclassified {
				joined.Traits |= domain.FromAPI
			}
		}
		w.define(p, s.Register(), length, joined)
		return
	}
	if l.IsResultSlice() {
		w.define(p, s.Register(), append([]Atom{length}, w.gather(p, [][]Atom{w.read(p, s.Args[0])[1:], w.read(p, s.Args[1])[1:]})...)...)
		return
	}
	for _, v := range s.Operands {
		w.keep(p, w.read(p, v)...)
	}
	w.define(p, s.Register(), length)
}
