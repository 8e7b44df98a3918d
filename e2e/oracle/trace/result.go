package trace

import "time"

// A Request stands in for reconcile.Request.
type Request struct{}

// A Result stands in for reconcile.Result.
type Result struct {
	Requeue      bool
	RequeueAfter time.Duration

	origin *origin // nil without a requeue, so that == Result{} keeps its meaning
}

// IsZero reports whether r is nil or empty.
func (r *Result) IsZero() bool { return r == nil || *r == Result{} }

func (r *Result) requeues() bool { return r != nil && (r.Requeue || r.RequeueAfter > 0) }

// An origin is the identity of a requeue. Copies of a Result share it,
// and each return adds a link.
type origin struct {
	from      *origin
	escaped   bool
	delayOnly bool  // it was assigned as a delay beside an older Requeue
	pair      *pair // if it was last returned beside an error
}

// carries reports whether r holds the requeue o.
func (r *Result) carries(o *origin) bool {
	if r == nil {
		return false
	}
	for link := r.origin; link != nil; link = link.from {
		if link == o {
			return true
		}
	}
	return false
}

// Assigned follows the assignment of a literal to r, or of a delay to r.RequeueAfter.
func Assigned(r *Result) {
	if !r.requeues() {
		return
	}
	o := new(origin)
	if r.Requeue {
		o.from, o.delayOnly = r.origin, r.origin != nil // a new delay leaves this much of the old requeue
	}
	r.origin = o
	run.frame.receive(o, Literal)
}

// Cleared follows the assignment of 0 to r.RequeueAfter.
func Cleared(r *Result) {
	if !r.requeues() {
		r.origin = nil
	}
	for r.origin != nil && r.origin.delayOnly {
		r.origin = r.origin.from
	}
}

// Stored follows the assignment of a Result to State.Last.
// Like a returned requeue, a stored one stands for all that came before it.
func Stored() {
	res := State.Last.(Result)
	for o := res.origin; o != nil; o = o.from {
		o.escaped = true
	}
	for _, receipts := range [][]receipt{run.frame.received, run.frame.pairs} {
		for i := range receipts {
			receipts[i].excused = receipts[i].excused || res.requeues()
		}
	}
}
