// Package trace runs the instrumented twins of programs on every input and
// records what happens to their requeues. It judges nothing.
//
// A twin imports this package in place of env, reconcile, errors, fmt and log,
// so its Results and errors behave as usual but carry their history. There is
// one run at a time, whose state is global, since a twin's functions keep
// their parameters.
package trace

// A Pos is a line of a program, which has one file in each package.
type Pos struct {
	Package string
	Line    int
}

// A Func is a declared function, a callback, or a closure that returns a
// Result. Any other closure is part of the Func that runs it.
type Func struct {
	Pos       Pos
	End       int  // last line
	Reconcile bool // it returns to controller-runtime
}

// A Kind says what happened to a requeue.
type Kind int

const (
	// Dropped: Func got a requeue at Pos, beside it,
	// and then returned neither a requeue nor an error.
	Dropped Kind = iota
	// Used: Func returned the literal that it assigned at Pos, or let it escape.
	Used
	// Paired: Func returned a requeue beside an error at Pos.
	Paired

	// The rest say what Func did with the pair made at Pos, which Callee returned.

	Honoured  // it returned the requeue without an error
	Replaced  // it panicked, or returned another error, or another requeue with no error
	Forwarded // it returned both
	Ignored   // anything else
)

// A Source is the way in which a function gets a requeue.
type Source int

const (
	Bound    Source = iota // from a call
	Unbound                // from a call whose Result goes nowhere
	Captured               // from a call, by a callback, into a variable of the enclosing function
	Literal                // by assigning it
)

// An Event is something that happened in at least one run.
type Event struct {
	Kind   Kind
	Func   Func
	Pos    Pos
	Callee Pos // of the function

	// For Dropped.
	Source  Source
	Escaped bool // it was stored in a field

	// For Paired.
	Pair      Pair
	Inherited bool // a callee made the pair

	// For the rest.
	Call Pos
	As   Pos // the pair that it goes on as, which is another if Func swapped the requeue
}

// A Pair describes a requeue and an error at the time they were put together.
type Pair struct {
	Certain         bool // the error was fresh, tested, or a wrap of such an error
	Sentinel        bool // the error was ErrWait, or a wrap of it
	DeferredError   bool // the error came from a deferred closure
	DeferredRequeue bool // the requeue did
}

// A Witness is an event and a shortest run that shows it.
type Witness struct {
	Event
	Root   string   // the function called
	Inputs []string // what the outside world answered
}

// A Record is all that was seen of one program.
type Record struct {
	Runs      int
	TooBig    bool // not every input was tried, so there are no witnesses
	Witnesses []Witness
}
