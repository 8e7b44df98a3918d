package trace

import "slices"

// A pair is a requeue and an error that a function has returned together.
type pair struct {
	Pair
	pos    Pos // where they were put together
	callee Pos // the function that returned them last
	err    *failure
}

// inherited returns the pair that res and err arrived as, if they did.
// An error that has been wrapped since is still the same error, and a pair
// that is a fault already is one cause whatever becomes of its error.
func inherited(res *Result, err *failure) *pair {
	if res.requeues() && res.origin != nil {
		if p := res.origin.pair; p != nil && (err.wraps(p.err) || err != nil && p.Certain && !p.Sentinel && !p.DeferredError) {
			return p
		}
	}
	return nil
}

// pair records that f returns the requeue res beside err.
func (f *frame) pair(res *Result, err *failure) *pair {
	p := &pair{pos: f.returned.pos, callee: f.fn.Pos, err: err}
	old := inherited(res, err)
	if old != nil {
		p.Pair, p.pos = old.Pair, old.pos
		p.DeferredRequeue = res.origin != f.returned.origin
	} else {
		p.Pair = Pair{
			Certain:         f.returned.certain,
			Sentinel:        err.isSentinel(),
			DeferredError:   !err.wraps(f.returned.err),
			DeferredRequeue: res.origin != f.returned.origin,
		}
		if p.DeferredRequeue {
			p.Certain = err.certain()
		}
	}
	record(Event{Kind: Paired, Func: f.fn, Pos: f.returned.pos, Pair: p.Pair, Inherited: old != nil})
	return p
}

// keeps reports whether res is the requeue of r, or one that the same call returned on another turn of a loop.
func (f *frame) keeps(res *Result, r receipt) bool {
	return slices.ContainsFunc(f.pairs, func(other receipt) bool {
		return other.pos == r.pos && other.origin.pair.pos == r.origin.pair.pos && res.carries(other.origin)
	})
}

// settlePairs records the fate of each pair that a call returned to f.
func (f *frame) settlePairs(res *Result, err *failure) {
	for _, r := range f.pairs {
		o, kind, as := r.origin, Ignored, r.origin.pair.pos
		if inherited(res, err) == o.pair {
			kind = Forwarded
		} else if res.requeues() && err.wraps(o.pair.err) {
			kind, as = Forwarded, f.returned.pos
			if other := inherited(res, err); other != nil {
				as = other.pos
			}
		} else if f.keeps(res, r) && err == nil || o.escaped || r.source == Captured {
			kind = Honoured
		} else if err != nil && !err.wraps(o.pair.err) || res.requeues() || r.excused {
			kind = Replaced
		}
		f.recordFate(kind, r, as)
	}
}

func (f *frame) recordFate(kind Kind, r receipt, as Pos) {
	record(Event{Kind: kind, As: as, Func: f.fn, Pos: r.origin.pair.pos, Callee: r.origin.pair.callee, Call: r.pos})
}
