package interp

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/domain"
	"github.com/reconcilelint/reconcilelint/internal/model"
	"github.com/reconcilelint/reconcilelint/internal/plan"
)

// call runs s, and returns the paths that follow.
func (w *walker) call(p *state, s *plan.Call) []*state {
	for _, c := range s.Captures {
		if w.Tracks(c.Cell) {
			cell := w.scalar(p, c.Cell).ref
			if c.Written {
				w.forget(p, cell)
			} else {
				w.escape(p, w.get(p, cell, len(w.holders[cell.holder()].layout))...)
			}
		}
	}
	w.markCall(p, s)
	switch {
	case s.IsBuiltin():
		w.builtin(p, s)
		return []*state{p}
	case s.Targets != nil:
		var forks []*state
		for _, t := range s.Targets {
			if !s.IsChoice() || !domain.Disjoint(w.scalar(p, s.Value).Is, t.Label) {
				forks = append(forks, w.apply(p, s, t)...)
			}
		}
		return forks
	}
	return w.known(p, s)
}

// known runs a call by its role in the model's table.
func (w *walker) known(p *state, s *plan.Call) []*state {
	result := s.Register()
	first := func() Atom { return w.scalar(p, s.Operands[0]) }
	switch s.Role {
	case model.Exit:
		return nil
	case model.Log:
		w.log(p, s)
	case model.Sleep:
		w.signal(p, s.Instr)
		return w.unknown(p, s)
	case model.IsZero:
		return w.isZero(p, s)
	case model.Pointer:
		return w.pointerTo(p, s)

	case model.NewError, model.FormatError, model.Enclose:
		w.log(p, s)
		w.define(p, result, w.newError(p, s))
	case model.MakeTerminal:
		w.define(p, result, p.makeTerminal(w.newError(p, s), s))
	case model.MakeRequeue:
		w.keep(p, w.errorOperands(p, s.Operands)...)
		w.define(p, result, w.postpone(w.newError(p, s), s.API, s.Instr))
	case model.MakeEvent:
		event := w.newError(p, s)
		event.Traits |= domain.SignalOf(s.API)
		w.define(p, result, event)
	case model.NewAPIError:
		w.define(p, result, Atom{Value: domain.Value{May: domain.Positive, Is: domain.LabelOfReason(s.Reason)}})
	case model.Wrap, model.Strip, model.ErrorOrNil:
		w.log(p, s)
		w.define(p, result, w.wrap(p, s))
	case model.Join, model.Aggregate, model.Collect:
		return w.joinCall(p, s)
	case model.Describe:
		w.describe(p, s)

	case model.TestReason:
		return w.answer(result, w.testKind(p, first(), domain.LabelOfReason(s.Reason)), true)
	case model.IgnoreReason:
		return w.ignore(p, s, first())
	case model.TestIs:
		label := ""
		if target := w.scalar(p, s.Operands[1]); target.Sentinel() != "" {
			label = target.Is
		}
		return w.answer(result, w.testKind(p, first(), label), true)
	case model.TestAs:
		return w.testAs(p, s, first())
	case model.MatchText:
		if subject := first(); subject.Has(domain.ErrorText) {
			return w.answer(result, w.testKind(p, subject, ""), true)
		}

	case model.ListerRead:
		w.listerRead(p, s)
	case model.QueueGet:
		return w.queueGet(p, s)
	case model.QueueNumRequeues:
		w.numRequeues(p, s)
	default:
		return w.unknown(p, s)
	}
	return []*state{p}
}

// unknown runs a call of which only the signature, and perhaps that it calls the API, is known.
func (w *walker) unknown(p *state, s *plan.Call) []*state {
	if model.IsPrintLike(s.Signature()) {
		w.log(p, s)
		return []*state{p}
	}
	errs := slices.DeleteFunc(w.errorOperands(p, s.Operands), func(err Atom) bool { return err.May == domain.Zero })
	for _, v := range s.Operands {
		w.escape(p, w.read(p, v)...)
	}
	l := w.Layout(s.Signature().Results())
	if len(l) == 0 {
		return []*state{p}
	}
	for _, err := range errs {
		// Whatever it returns may be its verdict on the error.
		if len(l) == 1 && l[0].Class == domain.BoolLeaf && len(errs) == 1 {
			return w.answer(s.Register(), w.testUnknown(p, err), true)
		}
		if l[0].Class != domain.ErrorLeaf {
			p.classify(err, domain.Classified, "")
		}
	}
	atoms := unknowns(l)
	if err := &atoms[len(l)-1]; l[len(l)-1].Class == domain.ErrorLeaf {
		err.Origin = w.origin(originKey{Kind: Failed, Instr: s.Instr})
		if s.Role.CallsAPI() || s.RunsAPICallback {
			err.Traits |= domain.FromAPI
		}
		if s.Role == model.Read && s.PassesOwnKey() {
			err.Traits |= domain.OfOwnKey
		}
		if len(errs) == 0 && s.CanSucceed() {
			err.Traits |= domain.Fallible
		}
	}
	p.markFailure(s, atoms)
	w.define(p, s.Register(), atoms...)
	return []*state{p}
}

// listerRead runs a lister's Get, which fails only if the object is not there, or its List, which does not.
func (w *walker) listerRead(p *state, s *plan.Call) {
	atoms := unknowns(w.Layout(s.Signature().Results()))
	err := &atoms[len(atoms)-1]
	err.Origin, err.Traits = w.origin(originKey{Kind: Failed, Instr: s.Instr}), domain.Fallible
	if err.Is = domain.LabelOfReason(s.Reason); err.Is != "" {
		err.Traits |= domain.TraitsOf(err.Is)
	}
	p.markFailure(s, atoms)
	w.define(p, s.Register(), atoms...)
}

func (w *walker) log(p *state, s *plan.Call) {
	for _, v := range s.Operands {
		for _, a := range w.unpack(p, w.Layout(v.Type()), w.read(p, v)) {
			if a.Has(domain.InRequeue) {
				p.mark(Logged, a.Origin, s.Instr)
			}
		}
	}
}

func (w *walker) pointerTo(p *state, s *plan.Call) []*state {
	l := w.Layout(s.Signature().Results())
	if s.Register() == nil || len(l) != 1 || l[0].Elem == nil {
		return w.unknown(p, s)
	}
	deep := append([]Atom{{Value: domain.Value{May: domain.Positive, Traits: domain.Local}}}, w.read(p, s.Args[0])...)
	w.define(p, s.Register(), w.pack(p, holderKey{s.Register(), 1}, l, deep)...)
	return []*state{p}
}
