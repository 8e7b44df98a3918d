package main

import (
	"cmp"
	"slices"

	"github.com/reconcilelint/reconcilelint/e2e/oracle/trace"
)

// A fault is a requeue that some run dropped, or returned beside an error.
type fault struct {
	place
	silent  string // why the linter is not to report it; empty if it must
	witness trace.Witness
}

// A place is where the finding for a fault belongs.
type place struct {
	rule, pkg   string
	first, last int // lines
}

// faults returns one fault for each place, in order. The linter must report a
// place unless every run that shows a fault there is a silent case.
func faults(rec trace.Record) []fault {
	var all []fault
	for _, w := range rec.Witnesses {
		f := fault{place: place{pkg: w.Pos.Package, first: w.Pos.Line, last: w.Pos.Line}, witness: w}
		switch {
		case w.Kind == trace.Dropped && w.Source == trace.Unbound:
			f.rule = discardedResult
		case w.Kind == trace.Dropped:
			f.rule = lostRequeue
		case w.Kind == trace.Paired:
			f.rule = requeueWithError
			if w.Pair.DeferredRequeue && (!w.Inherited || w.Pair.Sentinel) { // no one return is to blame
				f.first, f.last = w.Func.Pos.Line, w.Func.End
			}
		default:
			continue
		}
		f.silent = silentCase(w.Event, rec)
		all = append(all, f)
	}
	slices.SortStableFunc(all, func(a, b fault) int {
		return cmp.Or(
			cmp.Compare(a.pkg, b.pkg), cmp.Compare(a.first, b.first), cmp.Compare(a.last, b.last),
			cmp.Compare(a.rule, b.rule), cmp.Compare(a.silent, b.silent))
	})
	return slices.CompactFunc(all, func(a, b fault) bool { return a.place == b.place })
}

// silentCase names the documented reason not to report e, if there is one.
// These are the only exceptions, and a finding for one of them is wrong.
func silentCase(e trace.Event, rec trace.Record) string {
	if e.Kind == trace.Dropped {
		switch {
		case e.Escaped:
			return "the Result escapes into a field"
		case e.Source == trace.Captured:
			return "the Result escapes from a callback"
		case e.Source == trace.Literal && used(e.Pos, rec):
			return "the literal is a default that another path uses"
		}
		return ""
	}
	switch {
	case e.Pair.DeferredError:
		return "the error is first assigned in a deferred closure"
	case !e.Pair.Certain:
		return "the error is only possibly non-nil where the two are put together"
	case e.Pair.Sentinel && e.Func.Reconcile:
		return "" // wherever it was made, it reaches controller-runtime here
	case e.Pair.Sentinel:
		return "a helper's error is a sentinel"
	case e.Inherited:
		return "the return forwards a callee's pair"
	case honoured(e.Pos, e.Func.Pos, rec):
		return "the callers in the package clear the error and keep the requeue, or let it escape"
	}
	return ""
}

// used reports whether any run has a use for the literal assigned at pos.
func used(pos trace.Pos, rec trace.Record) bool {
	return slices.ContainsFunc(rec.Witnesses, func(w trace.Witness) bool { return w.Kind == trace.Used && w.Pos == pos })
}

// honoured reports whether fn returns the pair made at pos to callers in its
// own package, and they all honour it or forward it to callers that do.
func honoured(pos, fn trace.Pos, rec trace.Record) bool {
	called := false
	for _, w := range rec.Witnesses {
		if w.Pos != pos || w.Callee != fn || w.Func.Pos.Package != fn.Package {
			continue
		}
		kept := slices.ContainsFunc(rec.Witnesses, func(v trace.Witness) bool {
			return v.Pos == pos && v.Call == w.Call && (v.Kind == trace.Honoured || v.Kind == trace.Forwarded)
		})
		if w.Kind == trace.Ignored || w.Kind == trace.Replaced && !kept || w.Kind == trace.Forwarded && !honoured(w.As, w.Func.Pos, rec) {
			return false
		}
		called = true
	}
	return called
}
