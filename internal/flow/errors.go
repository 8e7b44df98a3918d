package flow

import (
	"cmp"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/model"
)

// An errorTest is one way in which a test of an error can go.
type errorTest struct {
	*path
	err    atom
	passed bool
}

// answer gives the register v the verdict of each test, or its opposite.
// A verdict on an API error tells the branch that follows that there is one.
func (w *walker) answer(v ssa.Value, tests []errorTest, ifPassed bool) []*path {
	var forks []*path
	for _, t := range tests {
		w.define(t.path, v, t.verdict(ifPassed))
		forks = append(forks, t.path)
	}
	return forks
}

func (t errorTest) verdict(ifPassed bool) atom {
	return withEvidence(atom{Value: truth(t.passed == ifPassed)}, t.err)
}

func withEvidence(verdict, err atom) atom {
	if err.May == Positive && err.has(FromAPI) && err.src.is(failed) {
		verdict.Traits, verdict.src = err.Traits&provenance, err.src
	}
	return verdict
}

// testNil forks p on whether err is non-nil.
func (w *walker) testNil(p *path, err atom) []errorTest {
	var tests []errorTest
	if q := p.clone(); err.May&Positive != 0 {
		if err, ok := w.narrow(q, err, positive); ok {
			q.item.sawError(true)
			tests = append(tests, errorTest{q, q.retag(err, 0, Unproven), true})
		}
	}
	if err, ok := w.narrow(p, err, zero); ok {
		p.item.sawError(false)
		p.failure.sawSuccess()
		tests = append(tests, errorTest{p, err, false})
	}
	return tests
}

// testKind forks p on whether err has the given label.
// An empty label stands for a test that the walk does not understand.
func (w *walker) testKind(p *path, err atom, label string) []errorTest {
	var tests []errorTest
	q := p.clone()
	if err, ok := w.narrow(q, err, Value{May: Positive, Is: label}); ok {
		q.item.sawError(true)
		tests = append(tests, errorTest{q, q.classify(q.retag(err, 0, Unproven), traitsOf(label)), true})
	}
	if err, ok := w.narrow(p, err, Value{May: Zero | Positive, Not: label}); ok {
		tests = append(tests, errorTest{p, err, false})
	}
	return tests
}

// traitsOf returns the traits of an error that has passed a test for label.
func traitsOf(label string) Traits {
	reason, ok := strings.CutPrefix(label, reasonLabel)
	switch {
	case !ok:
		return Classified
	case model.MayPass(reason):
		return FromAPI | Classified | Transient
	}
	return FromAPI | Classified
}

// classify adds traits to err and to all that was made from the same error.
func (p *path) classify(err atom, traits Traits) atom {
	if err.src != nil {
		for i := range p.entries {
			if e := &p.entries[i]; e.src == err.src {
				e.Traits |= traits
			}
		}
		if p.failure.src == err.src {
			p.failure.traits |= traits
		}
	}
	return p.retag(err, traits, 0)
}

// compareErrors runs == or != on two errors, or on the text or reason of one.
func (w *walker) compareErrors(p *path, instr *ssa.BinOp, x, y atom) []*path {
	if x.May == Zero || y.has(text) || x.Sentinel() != "" && y.Sentinel() == "" && y.May != Zero {
		x, y = y, x
	}
	equal := instr.Op == token.EQL
	switch {
	case x.has(text):
		label := ""
		if reason, err := strconv.Unquote(y.Is); err == nil && w.layout(instr.X.Type())[0].class == enumLeaf {
			label = reasonLabel + reason
		}
		return w.answer(instr, w.testKind(p, x, label), equal)
	case y.May == Zero:
		return w.answer(instr, w.testNil(p, x), !equal)
	case y.Sentinel() != "":
		return w.answer(instr, w.testKind(p, x, y.Is), equal)
	}
	return w.answer(instr, w.testUnknown(p, x), equal)
}

// testUnknown forks p on a test of err that could mean anything,
// so that either answer may be the one that its author looks for.
func (w *walker) testUnknown(p *path, err atom) []errorTest {
	if err.May != Zero {
		err = p.classify(err, Classified)
	}
	return []errorTest{{p.clone(), err, true}, {p, err, false}}
}

func typeLabelOf(t types.Type) string {
	if types.IsInterface(t) {
		return ""
	}
	return typeLabel + types.TypeString(t, nil)
}

func (w *walker) makeInterface(p *path, instr *ssa.MakeInterface) {
	x := w.read(p, instr.X)
	if !w.layout(instr.Type()).isError() {
		w.escape(p, x...)
		w.define(p, instr, atom{Value: holding(instr.X.Type())})
		return
	}
	err := atom{Value: positive}
	if w.layout(instr.X.Type()).isError() {
		// A nil pointer makes a non-nil error, but that is never what was meant.
		if err = x[0]; err.May == Zero {
			err = atom{Value: Value{May: Positive, Traits: Unproven}}
		}
	} else {
		w.escape(p, x...) // such as a Result that travels inside an error
	}
	if err.Is == "" && err.May == Positive {
		err.Is = typeLabelOf(instr.X.Type())
	}
	w.define(p, instr, err)
}

func (w *walker) typeAssert(p *path, instr *ssa.TypeAssert) []*path {
	if !w.layout(instr.X.Type()).isError() {
		return w.switchOnType(p, instr)
	}
	err, l := w.scalar(p, instr.X), w.layout(instr.AssertedType)
	var forks []*path
	for _, t := range w.testKind(p, err, typeLabelOf(instr.AssertedType)) {
		atoms := zeros(l)
		if t.passed && l.isError() {
			atoms[0] = t.err
		} else if t.passed {
			atoms = unknowns(l)
		} else if !instr.CommaOk {
			continue
		}
		if instr.CommaOk {
			atoms = append(atoms, t.verdict(true))
		}
		w.define(t.path, instr, atoms...)
		forks = append(forks, t.path)
	}
	return forks
}

// join returns the error that wraps errs, and is nil if they all are.
func (p *path) join(errs []atom) atom {
	errs = slices.DeleteFunc(slices.Clone(errs), func(err atom) bool { return err.May == Zero })
	switch len(errs) {
	case 0:
		return atom{Value: zero}
	case 1:
		return errs[0]
	}
	joined := atom{Value: Value{May: Zero | Positive, Traits: Fallible}}
	certain := false
	for _, err := range errs {
		if err.May == Positive {
			joined.May = Positive
			joined.Traits |= err.Traits & Terminal
			if err.Sentinel() != "" {
				joined.Is, joined.Traits = err.Is, joined.Traits|Named|Joined
			}
		}
		joined.mate = cmp.Or(joined.mate, err.mate)
		if !err.has(Fallible) {
			joined.Traits &^= Fallible
		}
		if err.src.is(passed) && (joined.src == nil || err.May == Positive) || err.src != nil && err.src == p.failure.src {
			joined.src, joined.Traits = err.src, joined.Traits&^provenance|err.Traits&provenance
		}
		certain = certain || err.Certain()
	}
	if joined.May == Positive {
		joined.Traits &^= Fallible
		if !certain {
			joined.Traits |= Unproven
		}
	}
	return joined
}

// errorOperands returns the errors, and descriptions of errors, that s is given.
func (w *walker) errorOperands(p *path, s *site) []atom {
	var errs []atom
	for _, v := range s.operands {
		switch l, atoms := w.layout(v.Type()), w.read(p, v); {
		case l.isErrorSlice() && atoms[0].May != Zero:
			errs = append(errs, atoms[1])
		case l.isError(), len(atoms) == 1 && atoms[0].has(text):
			errs = append(errs, atoms[0])
		}
	}
	return errs
}

// joinAll gives the error that wraps those that errs reads to use. It first
// forks p on those that are inputs, so that the contract can say that the
// result is nil only if they all are.
func (w *walker) joinAll(p *path, errs func(*path) []atom, use func(*path, atom)) []*path {
	list := slices.DeleteFunc(errs(p), func(err atom) bool { return err.May == Zero || err.has(text) })
	for _, err := range list {
		if len(list) > 1 && err.src.is(passed) && err.id != 0 && err.May != Positive {
			q := p.clone()
			w.narrow(p, err, zero)
			err, _ = w.narrow(q, err, positive)
			q.retag(err, Unproven, 0)
			return append(w.joinAll(p, errs, use), w.joinAll(q, errs, use)...)
		}
	}
	use(p, p.join(list))
	return []*path{p}
}

// newError returns the non-nil error that s makes, which keeps the provenance of its cause.
func (w *walker) newError(p *path, s *site) atom {
	wraps := s.Role == model.MakeTerminal || s.Role == model.FormatError && mayWrap(s.operands)
	err := atom{Value: Value{May: Positive, Is: freshLabel}}
	var cause *atom
	for _, a := range w.errorOperands(p, s) {
		if a.May != Zero && (cause == nil || worse(a.Traits, cause.Traits)) {
			cause = &a
		}
	}
	switch {
	case cause != nil:
		err.Traits, err.src, err.mate = cause.Traits&provenance, cause.src, cause.mateOfWrap()
		if wraps && !cause.has(text) {
			err.Is, err.Traits = cause.Is, err.Traits|cause.Traits&identity
		}
	case p.failure.isFresh(w.at.block):
		err.Traits, err.src = p.failure.traits, p.failure.src
	}
	return err
}

// mateOfWrap returns the requeue that an error made from a still came beside.
// If a may be nil, a non-nil error made from it is a new one.
func (a atom) mateOfWrap() *origin {
	if a.May != Positive {
		return nil
	}
	return a.mate
}

// mayWrap reports whether the format among the operands may hold %w.
func mayWrap(operands []ssa.Value) bool {
	format, ok := operands[0].(*ssa.Const)
	return !ok || strings.Contains(constant.StringVal(format.Value), "%w")
}
