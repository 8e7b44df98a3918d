package flow

import (
	"cmp"
	"go/constant"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/domain"
	"github.com/reconcilelint/reconcilelint/internal/model"
	"github.com/reconcilelint/reconcilelint/internal/plan"
)

func (w *walker) makeInterface(p *path, instr *ssa.MakeInterface) {
	x := w.read(p, instr.X)
	if !w.Layout(instr.Type()).IsError() {
		w.escape(p, x...)
		w.define(p, instr, atom{Value: holding(instr.X.Type())})
		return
	}
	err := atom{Value: domain.PositiveValue}
	if w.Layout(instr.X.Type()).IsError() {
		// A nil pointer makes a non-nil error, but that is never what was meant.
		if err = x[0]; err.May == domain.Zero {
			err = atom{Value: domain.Value{May: domain.Positive, Traits: domain.Unproven}}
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
func (p *path) join(errs []atom) atom {
	errs = slices.DeleteFunc(slices.Clone(errs), func(err atom) bool { return err.May == domain.Zero })
	switch len(errs) {
	case 0:
		return atom{Value: domain.ZeroValue}
	case 1:
		return errs[0]
	}
	joined := atom{Value: domain.Value{May: domain.Zero | domain.Positive, Traits: domain.Fallible}}
	certain := false
	for _, err := range errs {
		if err.May == domain.Positive {
			joined.May = domain.Positive
			joined.Traits |= err.Traits & domain.Terminal
			if err.Sentinel() != "" {
				joined.Is, joined.Traits = err.Is, joined.Traits|domain.Named|domain.Joined
			}
		}
		joined.mate = cmp.Or(joined.mate, err.mate)
		if !err.Has(domain.Fallible) {
			joined.Traits &^= domain.Fallible
		}
		if err.src.is(passed) && (joined.src == nil || err.May == domain.Positive) || err.src != nil && err.src == p.failure.src {
			joined.src, joined.Traits = err.src, joined.Traits&^domain.Provenance|err.Traits&domain.Provenance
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
func (w *walker) errorOperands(p *path, s *plan.Call) []atom {
	var errs []atom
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
func (w *walker) joinAll(p *path, errs func(*path) []atom, use func(*path, atom)) []*path {
	list := slices.DeleteFunc(errs(p), func(err atom) bool { return err.May == domain.Zero || err.Has(domain.ErrorText) })
	for _, err := range list {
		if len(list) > 1 && err.src.is(passed) && err.id != 0 && err.May != domain.Positive {
			q := p.clone()
			w.narrow(p, err, domain.ZeroValue)
			err, _ = w.narrow(q, err, domain.PositiveValue)
			q.retag(err, domain.Unproven, 0)
			return append(w.joinAll(p, errs, use), w.joinAll(q, errs, use)...)
		}
	}
	use(p, p.join(list))
	return []*path{p}
}

// newError returns the non-nil error that s makes, which keeps the provenance of its cause.
func (w *walker) newError(p *path, s *plan.Call) atom {
	wraps := s.Role == model.MakeTerminal || s.Role == model.FormatError && mayWrap(s.Operands)
	err := atom{Value: domain.Value{May: domain.Positive, Is: domain.FreshLabel}}
	var cause *atom
	for _, a := range w.errorOperands(p, s) {
		if a.May != domain.Zero && (cause == nil || domain.Worse(a.Traits, cause.Traits)) {
			cause = &a
		}
	}
	switch {
	case cause != nil:
		err.Traits, err.src, err.mate = cause.Traits&domain.Provenance, cause.src, cause.mateOfWrap()
		if wraps && !cause.Has(domain.ErrorText) {
			err.Is, err.Traits = cause.Is, err.Traits|cause.Traits&domain.KeptByWrap
		}
	case p.failure.isFresh(w.at.block):
		err.Traits, err.src = p.failure.traits, p.failure.src
	}
	return err
}

// mateOfWrap returns the requeue that an error made from a still came beside.
// If a may be nil, a non-nil error made from it is a new one.
func (a atom) mateOfWrap() *origin {
	if a.May != domain.Positive {
		return nil
	}
	return a.mate
}

// mayWrap reports whether the format among the operands may hold %w.
func mayWrap(operands []ssa.Value) bool {
	format, ok := operands[0].(*ssa.Const)
	return !ok || strings.Contains(constant.StringVal(format.Value), "%w")
}
