package interp

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/domain"
	"github.com/reconcilelint/reconcilelint/internal/model"
	"github.com/reconcilelint/reconcilelint/internal/plan"
	"github.com/reconcilelint/reconcilelint/internal/trace"
)

func (w *walker) makeInterface(p *state, instr *ssa.MakeInterface) {
	if w.Layout(instr.Type()).IsTagged() {
		w.box(p, instr)
		return
	}
	x := w.read(p, instr.X)
	if !w.Layout(instr.Type()).IsError() {
		w.escape(p, x...)
		w.define(p, instr, Atom{Value: domain.Holding(instr.X.Type())})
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
		err.Is = domain.LabelOfType(instr.X.Type())
	}
	if name := model.TypeNameOf(instr.X.Type()); name != nil && err.May == domain.Positive && model.SignalOf(name).Role == model.MakeRequeue {
		err = w.postpone(err, model.SignalOf(name), instr)
	}
	w.define(p, instr, err)
}

// errorOperands returns the errors, and descriptions of errors, among operands.
func (w *walker) errorOperands(p *state, operands []ssa.Value) []Atom {
	var errs []Atom
	for _, v := range operands {
		switch l, atoms := w.Layout(v.Type()), w.read(p, v); {
		case l.IsErrorSlice() && atoms[0].May != domain.Zero:
			errs = append(errs, atoms[1])
		case l.IsError(), len(atoms) == 1 && atoms[0].Has(domain.ErrorText):
			errs = append(errs, atoms[0])
		}
	}
	return errs
}

// newError returns the non-nil error that s makes, which keeps the provenance of its causes.
func (w *walker) newError(p *state, s *plan.Call) Atom {
	err := Atom{Value: domain.Value{May: domain.Positive, Is: domain.FreshLabel}}
	if from, ok := worst(w.errorOperands(p, s.Operands)); ok {
		err.Traits, err.Origin, err.Beside = from.Traits&domain.Provenance, from.Origin, from.besideOfWrap()
	} else if p.cause.arm == w.at.Block {
		// if err != nil { return errors.New("cannot read it") }
		err.Traits, err.Origin = p.cause.traits, p.cause.origin
	}
	wrapped := slices.DeleteFunc(w.errorOperands(p, s.Wraps()), func(a Atom) bool { return a.Has(domain.ErrorText) })
	if inner, ok := worst(wrapped); ok {
		err.Is, err.Traits = inner.Is, err.Traits|inner.Traits.Wrapped()
	}
	if len(wrapped) > 1 {
		err.Traits |= domain.Joined | join(wrapped).Traits&domain.Terminal
	}
	for _, from := range w.errorOperands(p, s.Operands) {
		p.noteFlattened(from, err, s)
	}
	return err
}

// worst returns the error among errs that it matters most to retry, unless they are all nil.
func worst(errs []Atom) (found Atom, ok bool) {
	for _, err := range errs {
		if err.May != domain.Zero && (!ok || domain.Worse(err.Traits, found.Traits)) {
			found, ok = err, true
		}
	}
	return found, ok
}

// wrap returns what s makes of its first error. It is nil if that is.
func (w *walker) wrap(p *state, s *plan.Call) Atom {
	i := slices.IndexFunc(s.Operands, func(v ssa.Value) bool { return w.Layout(v.Type()).IsError() })
	if i < 0 {
		return Atom{Value: domain.Leaf{}.Unknown()}
	}
	err := w.scalar(p, s.Operands[i])
	switch s.Role {
	case model.Strip:
		if err.Is != "" || err.Has(domain.Findable) {
			err.id, err.Is, err.Traits = 0, "", err.Traits&^domain.Findable
		}
	case model.Wrap:
		if from := err; from.Has(domain.Fragile) {
			err.id, err.Traits = 0, err.Traits&^domain.Signal
			p.noteFlattened(from, err, s)
		}
	case model.ErrorOrNil:
		return err.contents()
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

// isFailure reports whether a shows that an API call of this function has failed.
func (a Atom) isFailure() bool {
	return a.May == domain.Positive && a.Has(domain.FromAPI) && a.Origin.Is(Failed)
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
