package interp

import (
	"go/token"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/plan"
	"github.com/reconcilelint/reconcilelint/internal/summary"
)

// An Origin is where a requeue, an error or a key came from.
type Origin struct {
	originKey
	serial int32

	Call     *plan.Call  // of a call
	Target   plan.Target // which callee a received requeue is from
	Made     []summary.Source
	Fails    bool      // it is no requeue, but the error in a carrier that is never bound
	Replaces []*Origin // the requeues that were beside the error which the call was given

	// For a requeue that the function makes itself.
	Assignment *ssa.Store // the first that puts it in a variable
	Escapes    bool       // some path returns it or lets it escape
}

type originKey struct {
	Kind    OriginKind
	Instr   ssa.Instruction
	Outcome *summary.Outcome // of a received requeue
	input   int
}

// An OriginKind says how a value enters the function.
type OriginKind uint8

const (
	Input    OriginKind = iota // an input of the function
	Written                    // a requeue that the function makes
	Received                   // a requeue that a call returned
	Failed                     // an error that a call returned
	Queued                     // a key that a workqueue hands out, or its count of retries
)

func (o *Origin) number() int32 {
	if o == nil {
		return 0
	}
	return o.serial
}

// Is reports whether o is not nil, and of the given kind.
func (o *Origin) Is(kind OriginKind) bool { return o != nil && o.Kind == kind }

func (w *walker) origin(key originKey) *Origin {
	o := w.origins[key]
	if o == nil {
		o = &Origin{originKey: key, serial: int32(len(w.origins) + 1), Call: w.Call(key.Instr)}
		w.origins[key] = o
	}
	return o
}

// Pos returns where o is made.
func (o *Origin) Pos() token.Pos {
	switch {
	case o.Call != nil:
		return o.Call.Pos()
	case o.Assignment != nil:
		return o.Assignment.Pos()
	}
	return o.Instr.Pos()
}
