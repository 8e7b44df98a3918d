package flow

import (
	"go/token"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/finding"
	"github.com/reconcilelint/reconcilelint/internal/summary"
	"github.com/reconcilelint/reconcilelint/internal/trace"
)

// Events are what a walk saw on feasible paths. The position of a call is that
// of its left parenthesis, and the position of a return that of its keyword.
type Events struct {
	Drops     []Drop
	Discards  []Discard
	Pairs     []Pair
	Swallows  []Swallow
	Terminals []MadeTerminal
	Absences  []Absence
	Leaks     []Leak
	Caps      []Cap

	// Ignored are the callees' pairs whose requeue this function does not keep.
	Ignored []summary.PairKey
	// Calls are the functions with a Result that this function was seen to call.
	Calls []trace.Callee
	// Unreached are the closures that no feasible path makes.
	Unreached []*ssa.Function
}

// Add appends the events of another walk, but for Unreached.
func (e *Events) Add(more *Events) {
	e.Drops = append(e.Drops, more.Drops...)
	e.Discards = append(e.Discards, more.Discards...)
	e.Pairs = append(e.Pairs, more.Pairs...)
	e.Swallows = append(e.Swallows, more.Swallows...)
	e.Terminals = append(e.Terminals, more.Terminals...)
	e.Absences = append(e.Absences, more.Absences...)
	e.Leaks = append(e.Leaks, more.Leaks...)
	e.Caps = append(e.Caps, more.Caps...)
	e.Ignored = append(e.Ignored, more.Ignored...)
	e.Calls = append(e.Calls, more.Calls...)
}

// A Drop is a requeue that reaches a return with no requeue and no certain error.
type Drop struct {
	Pos    token.Pos // the call, or the assignment
	Callee string    // empty for an assignment
	Made   summary.Source
	Cause  Cause
	At     token.Pos // where the cause shows, if it has a place
	Var    string    // the variable that held the requeue, if any
	Field  string    // the field that asks for it
	Return token.Pos // invalid at the end of a function with no results
	// Untested says that Return gives the error of a call, rather than nil.
	Untested bool
	// HasResult says that the function could have returned the requeue.
	HasResult bool
}

// A Cause is the way in which a requeue is dropped.
type Cause uint8

const (
	NeverBound  Cause = iota // _, a bare call, go or defer
	NotReturned              // none of the below
	OnlyOnError
	Overwritten
	OverwrittenInLoop
	OverwrittenInDefer
	Shadowed
	OnlyLogged
	WrongField
	Tested
)

// A Discard is a call whose Result is never bound, whatever the callee returns.
type Discard struct {
	Pos    token.Pos
	Callee string
}

// A Pair is a place that puts a requeue beside an error.
type Pair struct {
	summary.PairKey
	Func     *ssa.Function
	Place    PairPlace
	Callee   string    // what the requeue came from; empty if the function made it
	Call     token.Pos // and where
	Made     summary.Source
	Field    string
	From     finding.Position // for an Imported pair, where the other module makes it
	Return   token.Pos        // where the two leave the function
	Sentinel string
	Terminal bool
	Deferred bool // a deferred call adds the error
	// Always says that the error is certain on every path through Return,
	// and that nothing in the function sees the Result afterwards.
	Always bool
}

// A PairPlace says what stands at the position of a [Pair].
type PairPlace uint8

const (
	AtReturn   PairPlace = iota
	AtCall               // a helper is handed the error and adds its own requeue
	InDeferred           // a deferred call sets the requeue
	Imported             // a call brings in the pair of another module
)

// An APICall is a call that can return an API error, itself or through helpers.
type APICall struct {
	Pos    token.Pos
	Callee string
}

// A Swallow is a return of no requeue and a nil error
// from the branch for an unclassified API error.
type Swallow struct {
	Return    token.Pos
	From      APICall
	Func      *ssa.Function
	HasResult bool
}

// MadeTerminal is an API error that may pass being made permanent.
type MadeTerminal struct {
	Pos        token.Pos // the call or the return
	By         string    // the function or sentinel
	From       APICall
	Classified bool
	Reason     string // if it is known
}

// An Absence is an unclassified failure of Probe that leads to Create.
type Absence struct {
	Probe, Create APICall
}

// A Leak is a workqueue key that a path does not release.
type Leak struct {
	Get     token.Pos
	Missing string    // "Done" or "Forget"
	End     token.Pos // the return, or Get again
	Retry   token.Pos // for Forget, the call that counts failures
}

// A Cap is a test of NumRequeues beyond which a key is not queued again.
type Cap struct {
	Pos   token.Pos // of the operator
	Limit string    // if it is a constant
	End   token.Pos
}
