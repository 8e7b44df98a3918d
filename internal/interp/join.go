package interp

import (
	"cmp"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/domain"
	"github.com/reconcilelint/reconcilelint/internal/model"
	"github.com/reconcilelint/reconcilelint/internal/plan"
)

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
		if err.Origin.Is(Input) && (joined.Origin == nil || err.May == domain.Positive) || err.isFailure() || err.isGathered() && joined.Origin == nil {
			joined.Origin, joined.Traits = err.Origin, joined.Traits&^domain.Provenance|err.Traits&domain.Provenance
		}
		certain = certain || err.Certain()
	}
	// One terminal member ends the retries of all.
	if i := slices.IndexFunc(errs, Atom.isRetried); i >= 0 && joined.Has(domain.Terminal) {
		joined.Origin, joined.Traits = errs[i].Origin, joined.Traits&^domain.Provenance|errs[i].Traits&domain.Provenance|domain.JoinedToTerminal
	}
	if joined.May == domain.Positive {
		joined.Traits &^= domain.Fallible
		if !certain {
			joined.Traits |= domain.Unproven
		}
	}
	return joined
}

// joinAll gives the error that wraps those that errs reads to use. It first
// forks p on those that are inputs, so that the contract can say that the
// result is nil only if they all are. If there is just one, and anew is false,
// the result is a copy of it, which says the same.
func (w *walker) joinAll(p *state, errs func(*state) []Atom, anew bool, use func(*state, Atom)) []*state {
	list := slices.DeleteFunc(errs(p), func(err Atom) bool { return err.May == domain.Zero || err.Has(domain.ErrorText) })
	for _, err := range list {
		if (anew || len(list) > 1) && err.Origin.Is(Input) && err.id != 0 && err.May != domain.Positive {
			q := p.clone()
			w.narrow(p, err, domain.ZeroValue)
			err, _ = w.narrow(q, err, domain.PositiveValue)
			q.retag(err, domain.Unproven, 0)
			return append(w.joinAll(p, errs, anew, use), w.joinAll(q, errs, anew, use)...)
		}
	}
	use(p, join(list))
	return []*state{p}
}

// joinCall runs errors.Join or its like.
func (w *walker) joinCall(p *state, s *plan.Call) []*state {
	errs := func(p *state) []Atom {
		errs := w.errorOperands(p, s.Operands)
		for i, err := range errs {
			if s.Role == model.Collect {
				errs[i] = err.contents()
			}
		}
		return errs
	}
	return w.joinAll(p, errs, s.Role != model.Join, func(p *state, err Atom) {
		if err.Has(domain.JoinedToTerminal) && err.Origin.Is(Failed) {
			p.markValue(MadeTerminal, err.Origin, s.Instr, domain.Value{Traits: err.Traits & domain.Provenance})
		}
		if err.Traits &^= domain.JoinedToTerminal; err.Has(domain.Fragile) {
			err.id, err.Traits = 0, err.Traits&^domain.Signal
		}
		switch {
		case s.Role == model.Collect && err.May != domain.Positive:
			err = Atom{Value: domain.Value{May: domain.Positive, Traits: err.Traits&domain.Provenance | domain.MayBeEmpty}, Origin: err.Origin}
		case s.Role == model.Aggregate && err.May != domain.Zero:
			if err.Sentinel() == "" {
				err.Is = ""
			}
			err.id, err.Not, err.Traits = 0, "", err.Traits|domain.Aggregated
		}
		w.define(p, s.Register(), err)
	})
}

// contents returns the error that a holds, if it is a collection that may be empty, and else a.
func (a Atom) contents() Atom {
	if a.Has(domain.MayBeEmpty) {
		a.id, a.May, a.Traits = 0, a.May|domain.Zero, a.Traits&^domain.MayBeEmpty|domain.Fallible
	}
	return a
}

// isRetried reports whether a may be the error of an API call that is worth a retry, and would get one by itself.
func (a Atom) isRetried() bool {
	return a.Origin.Is(Failed) && a.Traits.MayPass() && (!a.Has(domain.Terminal) || a.Has(domain.JoinedToTerminal))
}

// isGathered reports whether a may be an API error from a slice, which keeps no origin.
func (a Atom) isGathered() bool { return a.Origin == nil && a.Traits.Unclassified() }
