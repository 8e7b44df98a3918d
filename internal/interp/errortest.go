package interp

import (
	"go/token"
	"go/types"
	"strconv"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/domain"
	"github.com/reconcilelint/reconcilelint/internal/plan"
	"github.com/reconcilelint/reconcilelint/internal/trace"
)

// An errorTest is one way in which a test of an error can go.
type errorTest struct {
	*state
	err    Atom
	passed bool
}

// answer gives the register v the verdict of each test, or its opposite.
// A verdict on an API error tells the branch that follows that there is one.
func (w *walker) answer(v ssa.Value, tests []errorTest, ifPassed bool) []*state {
	var forks []*state
	for _, t := range tests {
		w.define(t.state, v, t.verdict(ifPassed))
		forks = append(forks, t.state)
	}
	return forks
}

func (t errorTest) verdict(ifPassed bool) Atom {
	return withEvidence(Atom{Value: domain.Truth(t.passed == ifPassed)}, t.err)
}

func withEvidence(verdict, err Atom) Atom {
	if err.isFailure() {
		verdict.Traits, verdict.Origin = err.Traits&domain.Provenance, err.Origin
	}
	return verdict
}

// testNil forks p on whether err is non-nil.
func (w *walker) testNil(p *state, err Atom) []errorTest {
	var tests []errorTest
	if q := p.clone(); err.May&domain.Positive != 0 {
		if err, ok := w.narrow(q, err, domain.PositiveValue); ok {
			q.mark(FoundNonNil, err.Origin, nil)
			tests = append(tests, errorTest{q, q.retag(err, 0, domain.Unproven), true})
		}
	}
	if err, ok := w.narrow(p, err, domain.ZeroValue); ok {
		p.mark(FoundNil, err.Origin, nil)
		tests = append(tests, errorTest{p, err, false})
	}
	return tests
}

// testKind forks p on whether err has the given label.
// An empty label stands for a test that the walk does not understand.
func (w *walker) testKind(p *state, err Atom, label string) []errorTest {
	var tests []errorTest
	q := p.clone()
	if err, ok := w.narrow(q, err, domain.Value{May: domain.Positive, Is: label}); ok {
		q.mark(FoundNonNil, err.Origin, nil)
		tests = append(tests, errorTest{q, q.classify(q.retag(err, 0, domain.Unproven), domain.TraitsOf(label), label), true})
	}
	if err, ok := w.narrow(p, err, domain.Value{May: domain.Zero | domain.Positive, Not: label}); ok {
		tests = append(tests, errorTest{p, err, false})
	}
	return tests
}

// classify adds traits to err, which has passed a test for label, and to all that was made from the same error.
func (p *state) classify(err Atom, traits domain.Traits, label string) Atom {
	if err.Origin != nil {
		for i := range p.entries {
			if e := &p.entries[i]; e.Origin == err.Origin {
				e.Traits |= traits
			}
		}
		if p.cause.origin == err.Origin {
			p.cause.traits |= traits
		}
		if err.Origin.Is(Failed) && err.Origin.Call != nil && traits&^err.Traits&domain.FromAPI != 0 {
			p.mark(Incurred, err.Origin, err.Origin.Instr) // only the test shows that it is an API call
		}
		p.markValue(Classified, err.Origin, nil, domain.Value{Traits: traits, Is: label})
	}
	return p.retag(err, traits, 0)
}

// compareErrors runs == or != on two errors, or on the text or reason of one.
func (w *walker) compareErrors(p *state, instr *ssa.BinOp, x, y Atom) []*state {
	if x.May == domain.Zero || y.Has(domain.ErrorText) || x.Sentinel() != "" && y.Sentinel() == "" && y.May != domain.Zero {
		x, y = y, x
	}
	equal := instr.Op == token.EQL
	switch {
	case x.Has(domain.ErrorText):
		label := ""
		if reason, err := strconv.Unquote(y.Is); err == nil && w.Layout(instr.X.Type())[0].Class == domain.EnumLeaf {
			label = domain.ReasonLabel + reason
		}
		return w.answer(instr, w.testKind(p, x, label), equal)
	case y.May == domain.Zero:
		return w.answer(instr, w.testNil(p, x), !equal)
	case y.Sentinel() != "":
		return w.answer(instr, w.testKind(p, x, y.Is), equal)
	}
	return w.answer(instr, w.testUnknown(p, x), equal)
}

// testUnknown forks p on a test of err that could mean anything,
// so that either answer may be the one that its author looks for.
func (w *walker) testUnknown(p *state, err Atom) []errorTest {
	if err.May != domain.Zero {
		err = p.classify(err, domain.Classified, "")
	}
	return []errorTest{{p.clone(), err, true}, {p, err, false}}
}

func (w *walker) typeAssert(p *state, instr *ssa.TypeAssert) []*state {
	if !w.Layout(instr.X.Type()).IsError() {
		return w.switchOnType(p, instr)
	}
	err, l := w.scalar(p, instr.X), w.Layout(instr.AssertedType)
	var forks []*state
	for _, t := range w.testKind(p, err, domain.LabelOfType(instr.AssertedType)) {
		atoms := zeros(l)
		if t.passed && l.IsError() {
			atoms[0] = t.err
		} else if t.passed {
			atoms = unknowns(l)
		} else if !instr.CommaOk {
			continue
		}
		if instr.CommaOk {
			atoms = append(atoms, t.verdict(true))
		}
		w.define(t.state, instr, atoms...)
		forks = append(forks, t.state)
	}
	return forks
}

// describe runs err.Error(), ReasonForError(err), or strings.ToLower on such a text.
func (w *walker) describe(p *state, s *plan.Call) {
	if len(s.Operands) == 0 {
		return
	}
	if err := w.scalar(p, s.Operands[0]); err.May != domain.Zero && (err.Has(domain.ErrorText) || w.Layout(s.Operands[0].Type()).IsError()) {
		err.Traits, err.Beside, err.Is, err.Not = err.Traits&domain.Provenance|domain.ErrorText, nil, "", ""
		w.define(p, s.Register(), err)
	}
}

// ignore runs IgnoreNotFound or its like.
func (w *walker) ignore(p *state, s *plan.Call, err Atom) []*state {
	tests := w.testKind(p, err, domain.LabelOfReason(s.Reason))
	var forks []*state
	for _, t := range tests {
		result := Atom{Value: domain.ZeroValue}
		if t.passed && !err.Certain() {
			t.retag(t.err, domain.Unproven, 0)
		}
		if !t.passed && t.err.May != domain.Zero {
			result = t.err
			if len(tests) > 1 && result.May == domain.Positive {
				result.id, result.Traits = 0, result.Traits|domain.Unproven
			}
		}
		w.define(t.state, s.Register(), result)
		forks = append(forks, t.state)
	}
	return forks
}

// testAs runs errors.As(err, &target) or errors.AsType[T](err).
func (w *walker) testAs(p *state, s *plan.Call, err Atom) []*state {
	var wanted types.Type
	var target ssa.Value
	if results := s.Signature().Results(); results.Len() == 2 {
		wanted = results.At(0).Type()
	} else {
		target = s.Operands[1]
		wanted = trace.Pointee(target)
	}
	l := w.Layout(wanted)
	var forks []*state
	for _, t := range w.testKind(p, err, domain.LabelOfType(wanted)) {
		found := zeros(l)
		if t.passed {
			if found = unknowns(l); l.IsError() {
				found[0] = t.err
			}
		}
		if target == nil {
			w.define(t.state, s.Register(), append(found, t.verdict(true))...)
		} else {
			if ref := w.scalar(t.state, target).ref; ref != 0 && t.passed {
				t.set(ref, found...)
			}
			w.define(t.state, s.Register(), t.verdict(true))
		}
		forks = append(forks, t.state)
	}
	return forks
}
