package flow

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/model"
	"github.com/reconcilelint/reconcilelint/internal/trace"
)

// call runs s, and returns the paths that follow.
func (w *walker) call(p *path, s *site) []*path {
	for _, c := range s.captures {
		if w.tracks(c.cell) {
			cell := w.scalar(p, c.cell).ref
			if c.written {
				w.forget(p, cell)
			} else {
				w.escape(p, w.get(p, cell, len(w.stores[cell.store()].layout))...)
			}
		}
	}
	w.events.Calls, s.callees = append(w.events.Calls, s.callees...), nil
	w.noteEffects(p, s)
	w.noteQueueOps(p, s)
	w.noteDiscard(s)
	switch {
	case isBuiltin(s):
		w.builtin(p, s)
		return []*path{p}
	case s.targets != nil:
		var forks []*path
		for _, t := range s.targets {
			if !s.isChoice() || !disjoint(w.scalar(p, s.Value).Is, t.label) {
				forks = append(forks, w.apply(p, s, t)...)
			}
		}
		return forks
	}
	return w.known(p, s)
}

// known runs a call by its role in the model's table.
func (w *walker) known(p *path, s *site) []*path {
	result := s.value()
	first := func() atom { return w.scalar(p, s.operands[0]) }
	switch s.Role {
	case model.Exit:
		return nil
	case model.Log:
		w.log(p, s)
	case model.Sleep:
		w.relay(p, s.instr)
		return w.unknown(p, s)
	case model.IsZero:
		return w.isZero(p, s)
	case model.Pointer:
		return w.pointerTo(p, s)

	case model.NewError, model.FormatError:
		w.log(p, s)
		w.define(p, result, w.newError(p, s))
	case model.MakeTerminal:
		w.define(p, result, w.makeTerminal(p, w.newError(p, s), s.Pos(), s.name))
	case model.NewAPIError:
		w.define(p, result, atom{Value: Value{May: Positive, Is: reasonLabel + s.Reason}})
	case model.Wrap:
		w.log(p, s)
		errs := func(p *path) []atom { return w.errorOperands(p, s) }
		return w.joinAll(p, errs, func(p *path, err atom) { w.define(p, result, err) })
	case model.Describe:
		w.describe(p, s)

	case model.TestReason:
		return w.answer(result, w.testKind(p, first(), reasonLabel+s.Reason), true)
	case model.IgnoreReason:
		return w.ignore(p, s, first())
	case model.TestIs:
		label := ""
		if target := w.scalar(p, s.operands[1]); target.Sentinel() != "" {
			label = target.Is
		}
		return w.answer(result, w.testKind(p, first(), label), true)
	case model.TestAs:
		return w.testAs(p, s, first())
	case model.MatchText:
		if subject := first(); subject.has(text) {
			return w.answer(result, w.testKind(p, subject, ""), true)
		}

	case model.QueueGet:
		return w.queueGet(p, s)
	case model.QueueNumRequeues:
		w.define(p, result, atom{Value: Value{May: Zero | Positive, Traits: count}})
	default:
		return w.unknown(p, s)
	}
	return []*path{p}
}

// unknown runs a call of which only the signature, and perhaps that it calls the API, is known.
func (w *walker) unknown(p *path, s *site) []*path {
	if model.IsPrintLike(s.Signature()) {
		w.log(p, s)
		return []*path{p}
	}
	errs := slices.DeleteFunc(w.errorOperands(p, s), func(err atom) bool { return err.May == Zero })
	for _, v := range s.operands {
		w.escape(p, w.read(p, v)...)
	}
	l := w.layout(s.Signature().Results())
	if len(l) == 0 {
		return []*path{p}
	}
	for _, err := range errs {
		// Whatever it returns may be its verdict on the error.
		if len(l) == 1 && l[0].class == boolLeaf && len(errs) == 1 {
			return w.answer(s.value(), w.testUnknown(p, err), true)
		}
		if l[0].class != errorLeaf {
			p.classify(err, Classified)
		}
	}
	atoms := unknowns(l)
	if err := &atoms[len(l)-1]; l[len(l)-1].class == errorLeaf {
		err.src = w.origin(originKey{kind: failed, instr: s.instr})
		if s.Role.CallsAPI() || s.relays {
			err.Traits |= FromAPI
		}
		if len(errs) == 0 && canSucceed(s) {
			err.Traits |= Fallible
		}
	}
	w.define(p, s.value(), atoms...)
	return []*path{p}
}

// canSucceed tells an operation from a function that only makes or fetches an error.
func canSucceed(s *site) bool {
	if s.Role.CallsAPI() || s.relays || s.isOperation() || s.Signature().Results().Len() > 1 {
		return true
	}
	// Of the rest, trust only the user's own interfaces and function values.
	fn := trace.Named(s.CallCommon)
	return fn == nil || s.IsInvoke() && fn.Pkg() == s.instr.Parent().Pkg.Pkg
}

func (w *walker) log(p *path, s *site) {
	for _, v := range s.operands {
		for _, a := range w.unpack(p, w.layout(v.Type()), w.read(p, v)) {
			if a.has(carries) {
				p.mark(logged, a.src, s.instr)
			}
		}
	}
}

func (w *walker) pointerTo(p *path, s *site) []*path {
	l := w.layout(s.Signature().Results())
	if s.value() == nil || len(l) != 1 || l[0].elem == nil {
		return w.unknown(p, s)
	}
	deep := append([]atom{{Value: Value{May: Positive, Traits: Local}}}, w.read(p, s.Args[0])...)
	w.define(p, s.value(), w.pack(p, storeKey{s.value(), 1}, l, deep)...)
	return []*path{p}
}
