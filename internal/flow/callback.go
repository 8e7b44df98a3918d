package flow

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/trace"
)

// dynamic returns the contract of the unknown function fn, which takes its
// signature at its word: a requeue, or done, or an error, but never both.
//
// If fn is a parameter, each outcome says so, and "both" is included for the
// callers who know better: see withCallbacks.
func (w *walker) dynamic(fn ssa.Value, s *shape, name string) *Contract {
	param := 0
	if _, ok := fn.Type().Underlying().(*types.Signature); ok {
		param = trace.Param(w.fn, fn) + 1
	}
	c := new(Contract)
	for i := range s.inputs {
		c.Keeps = append(c.Keeps, i)
	}
	for _, requeue := range []bool{true, false} {
		for _, failed := range []bool{false, true} {
			if failed && (s.err < 0 || requeue && param == 0) {
				continue
			}
			o := s.bySignature(requeue, failed)
			if requeue {
				o.Made = []Source{{Func: name}}
			}
			if requeue && failed {
				o.Pair, o.PairModule = CertainPair, w.Module
			}
			if param > 0 {
				o.Callback = Callback{Param: param, Requeue: requeue, Error: failed}
			}
			c.Outcomes = append(c.Outcomes, o)
			if ptr := s.pointer(); ptr >= 0 && !requeue {
				o.Outputs = slices.Clone(o.Outputs)
				o.Outputs[ptr].Value = zero
				c.Outcomes = append(c.Outcomes, o)
			}
		}
	}
	return c
}

func (s *shape) bySignature(requeue, failed bool) Outcome {
	var o Outcome
	for _, leaf := range s.outputs {
		o.Outputs = append(o.Outputs, Output{Value: leaf.unknown()})
	}
	// Both fields are set, since a caller may know which one to test.
	field := zero
	if requeue {
		field = positive
	}
	for _, i := range []int{s.requeue, s.delay} {
		if i >= 0 {
			o.Outputs[i].Value = field
		}
	}
	if ptr := s.pointer(); ptr >= 0 {
		o.Outputs[ptr].Value = Value{May: Positive, Traits: Local}
	}
	if s.err >= 0 {
		o.Outputs[s.err].Value = zero
		if failed {
			o.Outputs[s.err].Value = Value{May: Positive, Traits: Unproven}
		}
	}
	return o
}

// withCallbacks returns the contract of t for the callbacks that s passes.
func (w *walker) withCallbacks(s *site, t target) *Contract {
	if !slices.ContainsFunc(t.Outcomes, func(o Outcome) bool { return o.Callback.Param > 0 }) {
		return t.Contract
	}
	var set outcomeSet
	passed := make(map[int][]target)
	for _, o := range t.Outcomes {
		param := o.Callback.Param
		if param == 0 {
			set.add(o)
			continue
		}
		if passed[param] == nil {
			passed[param] = w.callbacks(s, t, param)
		}
		for _, callback := range passed[param] {
			for _, inner := range callback.Outcomes {
				if o, ok := t.substitute(o, callback.shape, inner); ok {
					set.add(o)
				}
			}
		}
	}
	return &Contract{Outcomes: set.list, Keeps: t.Keeps}
}

// callbacks returns the functions that s may pass to t for the given parameter.
func (w *walker) callbacks(s *site, t target, param int) []target {
	arg := trace.Arg(s.CallCommon, t.sig, param-1)
	if arg == nil {
		return nil
	}
	// The callback's pairs are the caller's to honour only if t hands them on.
	forwards := !slices.ContainsFunc(t.Outcomes, func(o Outcome) bool {
		c := o.Callback
		return c.Param == param && c.Requeue && c.Error && !c.ForwardsResult
	})
	var targets []target
	callees := trace.Functions(arg)
	for _, callee := range callees {
		if c := w.Contract(callee); c != nil {
			targets = append(targets, target{shape: w.shape(callee.Signature()), Contract: c})
		}
		if forwards {
			s.callees = append(s.callees, callee)
		}
	}
	if len(callees) > 0 && len(targets) == len(callees) {
		return targets
	}
	shape := w.shape(arg.Type().Underlying().(*types.Signature))
	c := w.dynamic(arg, shape, t.name)
	if len(callees) > 0 { // known, but not what they return
		c.Outcomes = slices.DeleteFunc(c.Outcomes, func(o Outcome) bool { return len(o.Made) > 0 })
	}
	return []target{{shape: shape, Contract: c}}
}

// substitute returns o for a callback of shape cb that ends with inner,
// if o can follow from that.
func (s *shape) substitute(o Outcome, cb *shape, inner Outcome) (Outcome, bool) {
	err, want := zero, Zero
	if cb.err >= 0 {
		err = inner.output(cb.err)
	}
	if o.Callback.Error {
		want = Positive
	}
	if err.May&want == 0 || o.Callback.Requeue != (cb.asking(inner.output) >= 0) {
		return o, false
	}
	o.Outputs = slices.Clone(o.Outputs)
	if o.Callback.ForwardsError {
		if err.May != Positive {
			err.May, err.Traits = Positive, err.Traits|Unproven
		}
		o.Outputs[s.err].Value = err
	}
	if o.Callback.ForwardsResult {
		if s.requeue >= 0 {
			o.Outputs[s.requeue].Value = inner.output(cb.requeue)
		}
		o.Outputs[s.delay].Value = inner.output(cb.delay)
		o.Made = inner.Made
		if o.Pair != NoPair && o.Callback.Error {
			o.Pair, o.PairAt, o.PairModule, o.pairs = inner.Pair, inner.PairAt, inner.PairModule, inner.pairs
		}
	}
	o.Callback = inner.Callback
	return o, true
}
