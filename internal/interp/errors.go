package interp

import (
	"cmp"
	"go/constant"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/domain"
	"github.com/reconcilelint/reconcilelint/internal/model"
	"github.com/reconcilelint/reconcilelint/internal/plan"
	"github.com/reconcilelint/reconcilelint/internal/trace"
)

func (w *walker) makeInterface(p *state, instr *ssa.MakeInterface) {
	x := w.read(p, instr.X)
	if !w.Layout(instr.Type()).IsError() {
		w.escape(p, x...)
		w.define(p, instr, Atom{Value: holding(instr.X.Type())})
		return
	}
	err := Atom{Value: domain.PositiveValue}
	if w.Layout(instr.X.Type()).IsError() {
		// A nil pointer makes a non-nil error, but that is never what was meant.
		if err = x[0]; err.May == domain.Zero {
			err = Atom{Value: domain.Value{May: domain.Positive, Traits: domain.Unproven}}
		}
	} else {
		w.escape(p, x...) // such as a Result that travels inside an error
	}
	if err.Is == "" && err.May == domain.Positive {
		err.Is = typeLabelOf(instr.X.Type())
	}
	w.define(p, instr, err)
}

// join returns the error that wraps errs, and is nil if they all are.
func join(errs []Atom) Atom {
	errs = slices.DeleteFunc(slices.Clone(errs), func(err Atom) bool { return err.May == domain.Zero })
	switch len(errs) {
	case 0:
		return Atom{Value: domain.ZeroValue}
	case 1:
		return errs[0]
	}
	joined := Atom{Value: domain.Value{May: domain.Zero | domain.Positive, Traits: domain.Fallible}}
	certain := false
	for _, err := range errs {
		if err.May == domain.Positive {
			joined.May = domain.Positive
			joined.Traits |= err.Traits & domain.Terminal
			if err.Sentinel() != "" {
				joined.Is, joined.Traits = err.Is, joined.Traits|domain.Named|domain.Joined
			}
		}
		joined.Beside = cmp.Or(joined.Beside, err.Beside)
		if !err.Has(domain.Fallible) {
			joined.Traits &^= domain.Fallible
		}
		if err.Origin.Is(Input) && (joined.Origin == nil || err.May == domain.Positive) || err.isFailure() {
			joined.Origin, joined.Traits = err.Origin, joined.Traits&^domain.Provenance|err.Traits&domain.Provenance
		}
		certain = certain || err.Certain()
	}
	if joined.May == domain.Positive {
		joined.Traits &^= domain.Fallible
		if !certain {
			joined.Traits |= domain.Unproven
		}
	}
	return joined
}

// errorOperands returns the errors, and descriptions of errors, that s is given.
func (w *walker) errorOperands(p *state, s *plan.Call) []Atom {
	var errs []Atom
	for _, v := range s.Operands {
		switch l, atoms := w.Layout(v.Type()), w.read(p, v); {
		case l.IsErrorSlice() && atoms[0].May != domain.Zero:
			errs = append(errs, atoms[1])
		case l.IsError(), len(atoms) == 1 && atoms[0].Has(domain.ErrorText):
			errs = append(errs, atoms[0])
		}
	}
	return errs
}

// joinAll gives the error that wraps those that errs reads to use. It first
// forks p on those that are inputs, so that the contract can say that the
// result is nil only if they all are.
func (w *walker) joinAll(p *state, errs func(*state) []Atom, use func(*state, Atom)) []*state {
	list := slices.DeleteFunc(errs(p), func(err Atom) bool { return err.May == domain.Zero || err.Has(domain.ErrorText) })
	for _, err := range list {
		if len(list) > 1 && err.Origin.Is(Input) && err.id != 0 && err.May != domain.Positive {
			q := p.clone()
			w.narrow(p, err, domain.ZeroValue)
			err, _ = w.narrow(q, err, domain.PositiveValue)
			q.retag(err, domain.Unproven, 0)
			return append(w.joinAll(p, errs, use), w.joinAll(q, errs, use)...)
		}
	}
	use(p, join(list))
	return []*state{p}
}

// newError returns the non-nil error that s makes, which keeps the provenance of its cause.
func (w *walker) newError(p *state, s *plan.Call) Atom {
	wraps := s.Role == model.MakeTerminal || s.Role == model.FormatError && mayWrap(s.Operands)
	err := Atom{Value: domain.Value{May: domain.Positive, Is: domain.FreshLabel}}
	var from *Atom
	for _, a := range w.errorOperands(p, s) {
		if a.May != domain.Zero && (from == nil || domain.Worse(a.Traits, from.Traits)) {
			from = &a
		}
	}
	switch {
	case from != nil:
		err.Traits, err.Origin, err.Beside = from.Traits&domain.Provenance, from.Origin, from.besideOfWrap()
		if wraps && !from.Has(domain.ErrorText) {
			err.Is, err.Traits = from.Is, err.Traits|from.Traits&domain.KeptByWrap
		}
	case p.cause.arm == w.at.Block:
		// if err != nil { return errors.New("cannot read it") }
		err.Traits, err.Origin = p.cause.traits, p.cause.origin
	}
	return err
}

// besideOfWrap returns the requeue that an error made from a still came beside.
// If a may be nil, a non-nil error made from it is a new one.
func (a Atom) besideOfWrap() *Origin {
	if a.May != domain.Positive {
		return nil
	}
	return a.Beside
}

// mayWrap reports whether the format among the operands may hold %w.
func mayWrap(operands []ssa.Value) bool {
	format, ok := operands[0].(*ssa.Const)
	return !ok || strings.Contains(constant.StringVal(format.Value), "%w")
}

// isFailure reports whether a shows that an API call of this function has failed.
func (a Atom) isFailure() bool {
	return a.May == domain.Positive && a.Has(domain.FromAPI) && a.Origin.Is(Failed)
}

// makeTerminal returns err as the error, not to be retried, that s makes of it.
func (p *state) makeTerminal(err Atom, s *plan.Call) Atom {
	if !err.Has(domain.Terminal) && err.Origin.Is(Failed) {
		p.markValue(MadeTerminal, err.Origin, s.Instr, err.Value)
	}
	err.Traits |= domain.Terminal
	return err
}

// A cause is the API error whose test has led straight to the current block,
// so that an error made there can only be about it.
type cause struct {
	origin *Origin
	traits domain.Traits
	arm    *ssa.BasicBlock
}

// enterArm notes that the path takes block because of cond, if that tells of an API error.
func (p *state) enterArm(cond Atom, branch *ssa.If, block *ssa.BasicBlock) {
	p.cause = cause{}
	if !cond.Has(domain.FromAPI) || !cond.Origin.Is(Failed) || !trace.IsArm(block) {
		return
	}
	p.markValue(BranchedOnError, cond.Origin, branch, cond.Value)
	if !cond.Has(domain.HelperVerdict) {
		p.cause = cause{cond.Origin, cond.Traits & domain.Provenance, block}
	}
}
