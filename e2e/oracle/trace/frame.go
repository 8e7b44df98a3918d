package trace

import "slices"

// A frame is one activation of a Func.
type frame struct {
	fn     Func
	caller *frame

	// The statement that is running, and what it does with the Result of a call.
	line   int
	source Source

	// The result variables that the function has.
	value   *Result
	pointer **Result
	err     *error

	params   []*origin
	errParam *failure
	received []receipt
	pairs    []receipt // requeues that calls returned beside an error
	returned *snapshot
}

// A receipt is a requeue that a function got with no error beside it.
type receipt struct {
	origin  *origin
	pos     Pos
	source  Source
	excused bool // a requeue has escaped since
}

// A snapshot is what a return statement gave, before deferred calls ran.
type snapshot struct {
	pos     Pos
	origin  *origin
	err     *failure
	certain bool
}

// Enter starts an activation, given the addresses of its results.
func Enter(pkg string, first, last int, reconcile bool, results ...any) {
	f := &frame{fn: Func{Pos{pkg, first}, last, reconcile}, caller: run.frame, line: first}
	for _, result := range results {
		switch result := result.(type) {
		case *Result:
			f.value = result
		case **Result:
			f.pointer = result
		case *error:
			f.err = result
		}
	}
	run.frame = f
}

// Param follows Enter, with the address of a parameter.
func Param(param any) {
	f := run.frame
	switch param := param.(type) {
	case *Result:
		if param.requeues() {
			if param.origin == nil {
				param.origin = new(origin)
			}
			f.params = append(f.params, param.origin)
		}
	case *error:
		if *param != nil {
			// The callee gets a wrap, so that its tests tell the caller nothing.
			f.errParam = wrap(false, *param)
			*param = f.errParam
		}
	}
}

// At precedes each statement.
func At(line int, source Source) { run.frame.line, run.frame.source = line, source }

// Returned precedes each deferred call.
func Returned() {
	if f := run.frame; f.returned == nil {
		res, err := f.results()
		f.returned = &snapshot{pos: f.pos(), err: err, certain: err.certain()}
		if res != nil {
			f.returned.origin = res.origin
		}
	}
}

// Panicking precedes a panic. No activation returns after it.
func Panicking() { run.panicking = true }

// Exit ends the activation, after all its deferred calls.
func Exit() {
	Returned()
	f := run.frame
	run.frame = f.caller
	if run.panicking {
		for _, r := range f.pairs {
			f.recordFate(Replaced, r, Pos{})
		}
		f.recordUses(nil)
		return
	}

	res, err := f.results()
	f.recordDrops(res, err)
	f.recordUses(res)
	f.settlePairs(res, err)

	// What a function merely hands back is its caller's business.
	if err.wraps(f.errParam) {
		*f.err, err = f.errParam.wrapped[0], nil
	}
	// A helper with only an error can also succeed, so its caller does not know that it failed.
	if err != nil && f.value == nil && f.pointer == nil {
		*f.err = &failure{hides: true, wrapped: []*failure{err}}
	}
	if !res.requeues() || slices.Contains(f.params, res.origin) {
		return
	}

	o := &origin{from: res.origin}
	if err != nil {
		o.pair = f.pair(res, err)
		f.caller.pairs = append(f.caller.pairs, receipt{origin: o, pos: f.caller.pos(), source: f.caller.source})
	} else if f.err == nil || *f.err == nil {
		f.caller.receive(o, f.caller.source)
	}
	res.origin = o
}

func (f *frame) pos() Pos { return Pos{f.fn.Pos.Package, f.line} }

func (f *frame) results() (res *Result, err *failure) {
	res = f.value
	if f.pointer != nil {
		res = *f.pointer
	}
	if f.err != nil {
		err = asFailure(*f.err)
	}
	return res, err
}

func (f *frame) receive(o *origin, source Source) {
	f.received = append(f.received, receipt{origin: o, pos: f.pos(), source: source})
}

// recordDrops records each requeue that f got without an error and does not answer.
func (f *frame) recordDrops(res *Result, err *failure) {
	for _, r := range f.received {
		if !res.requeues() && err == nil {
			record(Event{Kind: Dropped, Func: f.fn, Pos: r.pos, Source: r.source, Escaped: r.excused})
		}
	}
}

// recordUses records each literal that f has let escape, or returns in res.
func (f *frame) recordUses(res *Result) {
	for _, r := range f.received {
		if r.source == Literal && (res.carries(r.origin) || r.origin.escaped) {
			record(Event{Kind: Used, Func: f.fn, Pos: r.pos})
		}
	}
}
