package interp

import (
	"cmp"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/domain"
	"github.com/reconcilelint/reconcilelint/internal/plan"
)

// A Mark is something that happens along an edge. It says what, and leaves it to the checks to judge.
type Mark struct {
	Kind   MarkKind
	Slot   int32   // for Forgot and Assumed
	Origin *Origin // what it happens to, if anything
	Instr  ssa.Instruction
	Value  domain.Value // for the kinds that say so
}

// A MarkKind says what happens.
type MarkKind uint8

const (
	// Incurred: the function receives or assigns a requeue, makes an API call that can fail, or takes a key.
	Incurred MarkKind = iota

	// Of a requeue.

	ArrivedPaired    // it arrives beside an error, in a pair that this package makes
	Released         // it is returned, leaves the walk's sight, or turns out to ask for nothing
	Escaped          // it goes, still asking, to code that may act on it
	BesideFailure    // the error beside it turns out non-nil
	BesideNil        // or nil
	Tested           // a field that asks for it is tested
	TestedOtherField // a field that does not is tested
	TestedSibling    // another result of its call is tested
	Logged

	// Of an error.

	FoundNil        // a test shows it to be nil; Origin may be nil
	FoundNonNil     // or not nil
	Cleared         // by any means, the error of a call turns out nil
	BranchedOnError // the edge enters an arm because the API call failed; Value has the traits
	Classified      // a test of its kind succeeds; Value has the traits gained, and the label
	Passed          // it is given to the call that is marked next
	Kept            // it is stored where the walk does not follow
	Gathered        // it is put in a slice of errors, which keeps only one origin
	MadeTerminal    // Value is the error before that
	Postponed       // a call returns one that asks for a requeue
	Flattened       // and a wrap hides that

	// Of a key's count of retries. Value is the limit that it is compared with.

	CountBelow
	CountReached

	// Of the path.

	Called        // a call of the plan; Value is its first error operand, if it has one
	Stored        // a variable gets a Result
	Signalled     // the function sets an outer flag, sleeps, sends or queues a key
	LeftClosure   // an inline closure returns
	Hypothetical  // the path needs an error from a function that cannot fail today
	Forgot        // a slot held Value before its state was joined with others
	JoinedResults // and so were its Results and errors
	Assumed       // a slot that some path has forgotten is narrowed to Value
)

func (p *state) mark(kind MarkKind, o *Origin, instr ssa.Instruction) {
	p.markValue(kind, o, instr, domain.Value{})
}

func (p *state) markValue(kind MarkKind, o *Origin, instr ssa.Instruction, v domain.Value) {
	p.marks = append(p.marks, Mark{Kind: kind, Origin: o, Instr: instr, Value: v})
}

// markCall marks s, and the errors that it is given.
func (w *walker) markCall(p *state, s *plan.Call) {
	if !w.reached[s] {
		w.reached[s] = true
		w.Reached = append(w.Reached, s)
	}
	var first domain.Value
	for _, err := range w.errorOperands(p, s.Operands) {
		first = cmp.Or(first, err.Value)
		if err.Origin.Is(Failed) {
			p.mark(Passed, err.Origin, s.Instr)
		}
	}
	p.markValue(Called, nil, s.Instr, first)
	if s.Effects.Adds() {
		w.signal(p, s.Instr)
	}
}

// markFailure marks that s may have failed, if one of its results tells of an API error.
func (p *state) markFailure(s *plan.Call, results []Atom) {
	for _, a := range results {
		if a.Has(domain.FromAPI) && a.Origin.Is(Failed) && a.Origin.Call == s {
			p.mark(Incurred, a.Origin, s.Instr)
			return
		}
	}
}

// noteTest marks that instr looks at a, if a belongs to a requeue.
func (w *walker) noteTest(p *state, a Atom, instr ssa.Instruction) {
	switch {
	case a.Has(domain.BesideRequeue):
		p.mark(TestedSibling, a.Origin, instr)
	case a.Has(domain.InRequeue) && a.May == domain.Zero:
		p.mark(TestedOtherField, a.Origin, instr)
	case a.Has(domain.InRequeue):
		p.mark(Tested, a.Origin, instr)
	}
}
