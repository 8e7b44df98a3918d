package flow

import (
	"go/token"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/plan"
	"github.com/reconcilelint/reconcilelint/internal/summary"
)

// An origin is where a requeue or an error came from.
type origin struct {
	originKey
	serial int32

	site     *plan.Call // of a call
	callee   string     // of a received requeue
	made     []summary.Source
	replaces []*origin // the requeues that were beside the error which the call was given

	// For a requeue that the function makes itself.
	assignment *ssa.Store // the first that puts it in a variable
	kept       bool       // some path returns it or lets it escape
}

type originKey struct {
	kind    originKind
	instr   ssa.Instruction
	outcome *summary.Outcome // of a received requeue
	input   int
}

type originKind uint8

const (
	passed   originKind = iota // an input of the function
	written                    // a requeue that the function makes
	received                   // a requeue that a call returned
	failed                     // an error that a call returned
)

func (o *origin) number() int32 {
	if o == nil {
		return 0
	}
	return o.serial
}

func (o *origin) is(kind originKind) bool { return o != nil && o.kind == kind }

func (o *origin) isIn(atoms []atom) bool {
	return slices.ContainsFunc(atoms, func(a atom) bool { return a.src == o && a.Asks() })
}

func (w *walker) origin(key originKey) *origin {
	o := w.origins[key]
	if o == nil {
		o = &origin{originKey: key, serial: int32(len(w.origins) + 1), site: w.Call(key.instr)}
		w.origins[key] = o
	}
	return o
}

// pos returns where o is made.
func (o *origin) pos() token.Pos {
	switch {
	case o.site != nil:
		return o.site.Pos()
	case o.assignment != nil:
		return o.assignment.Pos()
	}
	return o.instr.Pos()
}

// A mark is something that happens on an edge of the graph of states.
type mark struct {
	kind   markKind
	origin *origin
	instr  ssa.Instruction
}

type markKind uint8

const (
	// Of one requeue.
	owed         markKind = iota // the function receives or assigns it
	pairedUp                     // it arrives as part of a callee's pair
	released                     // it is returned, escapes, or turns out to ask for nothing
	mateFailed                   // the error beside it turns out non-nil
	mateIsNil                    // or nil
	mateReturned                 // or is returned
	tested                       // a field that asks for it is tested
	testedOther                  // a field that does not is tested
	testedSibling
	logged

	// Of the path.
	stored  // a variable gets a Result
	relayed // the function acts in a way that may answer a requeue it has tested
	blocked // no claim can be made about the requeues that are owed here
)

func (p *path) mark(kind markKind, o *origin, instr ssa.Instruction) {
	p.marks = append(p.marks, mark{kind, o, instr})
}
