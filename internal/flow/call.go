package flow

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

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
		p.mark(relayed, nil, s.instr)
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

func (w *walker) builtin(p *path, s *site) {
	result := s.value()
	switch name := s.Value.Name(); {
	case name == "recover":
		w.define(p, result, atom{Value: zero}) // no path of the walk panics
	case name == "len" && hasFixedLength(s.Args[0].Type()):
		w.lengthOf(p, s)
	case name == "append" && len(s.Args) == 2:
		w.append(p, s)
	default:
		for _, v := range s.operands {
			w.escape(p, w.read(p, v)...)
		}
	}
}

// lengthOf gives the length of a slice the slice's identity, so that a test of one narrows the other.
func (w *walker) lengthOf(p *path, s *site) {
	n := w.scalar(p, s.Args[0])
	if _, slice := s.Args[0].Type().Underlying().(*types.Slice); !slice {
		n.id = 0 // a string would take the number for its value
	}
	n.Is, n.Not, n.Traits = "", "", n.Traits&sibling
	w.define(p, s.value(), n)
}

func hasFixedLength(t types.Type) bool {
	switch t.Underlying().(type) {
	case *types.Slice, *types.Basic:
		return true
	}
	return false
}

func (w *walker) append(p *path, s *site) {
	l := w.layout(s.Args[0].Type())
	length := atom{Value: leaf{}.unknown()}
	old, more := w.scalar(p, s.Args[0]), w.scalar(p, s.Args[1])
	if old.May == Positive || more.May == Positive || isVarargs(s.Args[1]) {
		length.Value = positive
	} else if more.May == Zero {
		length = old
	}
	if l.isErrorSlice() {
		// Which call failed is forgotten, or each would make a state of its own.
		errs := w.errorOperands(p, s)
		joined := p.join(errs)
		w.keep(p, errs...)
		if !joined.src.is(passed) {
			joined.src, joined.Not, joined.Traits = nil, "", joined.Traits&^provenance
		}
		w.define(p, s.value(), length, joined)
		return
	}
	for _, v := range s.operands {
		w.keep(p, w.read(p, v)...)
	}
	w.define(p, s.value(), length)
}

func (w *walker) isZero(p *path, s *site) []*path {
	if s.value() == nil || !w.tracks(s.value()) || len(s.operands) == 0 {
		return w.unknown(p, s)
	}
	l := w.layout(s.operands[0].Type())
	deep := w.unpack(p, l, w.read(p, s.operands[0]))
	if l[0].elem == nil {
		return w.compareFields(p, s.value(), l, deep, zeros(l), true)
	}
	var forks []*path
	if q := p.clone(); deep[0].May&Zero != 0 {
		w.narrow(q, deep[0], zero)
		w.define(q, s.value(), atom{Value: positive})
		forks = append(forks, q)
	}
	if _, ok := w.narrow(p, deep[0], positive); ok {
		forks = append(forks, w.compareFields(p, s.value(), l[0].elem, deep[1:], zeros(l[0].elem), true)...)
	}
	return forks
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

// describe runs err.Error() or ReasonForError(err).
func (w *walker) describe(p *path, s *site) {
	if len(s.operands) == 0 || !w.layout(s.operands[0].Type()).isError() {
		return
	}
	if err := w.scalar(p, s.operands[0]); err.May != Zero {
		err.Traits, err.mate, err.Is, err.Not = err.Traits&provenance|text, nil, "", ""
		w.define(p, s.value(), err)
	}
}

// ignore runs IgnoreNotFound or its like.
func (w *walker) ignore(p *path, s *site, err atom) []*path {
	tests := w.testKind(p, err, reasonLabel+s.Reason)
	var forks []*path
	for _, t := range tests {
		result := atom{Value: zero}
		if t.passed && !err.Certain() {
			t.retag(t.err, Unproven, 0)
		}
		if !t.passed && t.err.May != Zero {
			result = t.err
			if len(tests) > 1 && result.May == Positive {
				result.id, result.Traits = 0, result.Traits|Unproven
			}
		}
		w.define(t.path, s.value(), result)
		forks = append(forks, t.path)
	}
	return forks
}

// testAs runs errors.As(err, &target) or errors.AsType[T](err).
func (w *walker) testAs(p *path, s *site, err atom) []*path {
	var wanted types.Type
	var target ssa.Value
	if results := s.Signature().Results(); results.Len() == 2 {
		wanted = results.At(0).Type()
	} else {
		target = s.operands[1]
		wanted = trace.Pointee(target)
	}
	l := w.layout(wanted)
	var forks []*path
	for _, t := range w.testKind(p, err, typeLabelOf(wanted)) {
		found := zeros(l)
		if t.passed {
			if found = unknowns(l); l.isError() {
				found[0] = t.err
			}
		}
		if target == nil {
			w.define(t.path, s.value(), append(found, t.verdict(true))...)
		} else {
			if ref := w.scalar(t.path, target).ref; ref != 0 && t.passed {
				t.set(ref, found...)
			}
			w.define(t.path, s.value(), t.verdict(true))
		}
		forks = append(forks, t.path)
	}
	return forks
}
