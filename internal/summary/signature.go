package summary

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/domain"
)

// FromSignature returns the contract of an unknown function, which takes its
// signature at its word: a requeue, or done, or an error, but never both.
//
// If the function is a parameter, counted from 1, each outcome says so, and "both"
// is included for the callers who know better: see [Substitute].
func FromSignature(s *domain.Shape, name string, param int, module string) *Contract {
	c := new(Contract)
	for i := range s.Inputs {
		c.Keeps = append(c.Keeps, i)
	}
	for _, requeue := range []bool{true, false} {
		for _, failed := range []bool{false, true} {
			if failed && (s.Err < 0 || requeue && param == 0) {
				continue
			}
			o := bySignature(s, requeue, failed)
			if requeue {
				o.Made = []Source{{Func: name}}
			}
			if requeue && failed {
				o.Pair, o.PairModule = CertainPair, module
			}
			if param > 0 {
				o.Callback = Callback{Param: param, Requeue: requeue, Error: failed}
			}
			c.Outcomes = append(c.Outcomes, o)
			if ptr := s.Pointer(); ptr >= 0 && !requeue {
				o.Outputs = slices.Clone(o.Outputs)
				o.Outputs[ptr].Value = domain.ZeroValue
				c.Outcomes = append(c.Outcomes, o)
			}
		}
	}
	return c
}

func bySignature(s *domain.Shape, requeue, failed bool) Outcome {
	var o Outcome
	for _, leaf := range s.Outputs {
		o.Outputs = append(o.Outputs, Output{Value: leaf.Unknown()})
	}
	// Both fields are set, since a caller may know which one to test.
	field := domain.ZeroValue
	if requeue {
		field = domain.PositiveValue
	}
	for i := s.From; i < s.To; i++ {
		if s.Outputs[i].IsRequeueField() {
			o.Outputs[i].Value = field
		}
	}
	if ptr := s.Pointer(); ptr >= 0 {
		o.Outputs[ptr].Value = domain.Value{May: domain.Positive, Traits: domain.Local}
	}
	if s.Err >= 0 {
		o.Outputs[s.Err].Value = domain.ZeroValue
		if failed {
			o.Outputs[s.Err].Value = domain.Value{May: domain.Positive, Traits: domain.Unproven}
		}
	}
	return o
}

// Substitute returns o for a callback of shape cb that ends with inner,
// if o can follow from that.
func Substitute(s *domain.Shape, o Outcome, cb *domain.Shape, inner Outcome) (Outcome, bool) {
	err, want := domain.ZeroValue, domain.Zero
	if cb.Err >= 0 {
		err = inner.Value(cb.Err)
	}
	if o.Callback.Error {
		want = domain.Positive
	}
	if err.May&want == 0 || o.Callback.Requeue != (cb.Asking(inner.Value) >= 0) {
		return o, false
	}
	o.Outputs = slices.Clone(o.Outputs)
	if o.Callback.ForwardsError {
		if err.May != domain.Positive {
			err.May, err.Traits = domain.Positive, err.Traits|domain.Unproven
		}
		o.Outputs[s.Err].Value = err
	}
	if o.Callback.ForwardsResult {
		if s.To-s.From == cb.To-cb.From && s.HasCarrier() {
			for i := range s.To - s.From {
				o.Outputs[s.From+i] = Output{Value: inner.Value(cb.From + i)}
			}
		}
		if s.Requeue >= 0 && cb.Requeue >= 0 && s.In == cb.In {
			o.Outputs[s.Requeue].Value = inner.Value(cb.Requeue)
		}
		if s.Delay >= 0 && cb.Delay >= 0 && s.In == cb.In {
			o.Outputs[s.Delay].Value = inner.Value(cb.Delay)
		}
		o.Made = inner.Made
		if o.Pair != NoPair && o.Callback.Error {
			o.Pair, o.PairAt, o.PairModule, o.Pairs = inner.Pair, inner.PairAt, inner.PairModule, inner.Pairs
		}
	}
	o.Callback = inner.Callback
	return o, true
}

// ForAnyArguments returns c as the contract of a function with shape s that returns the same, whatever it is given.
func (c *Contract) ForAnyArguments(s *domain.Shape) *Contract {
	out := new(Contract)
	for i := range s.Inputs {
		out.Keeps = append(out.Keeps, i)
	}
	for _, o := range c.Outcomes {
		o = renumber(o, func(int) int { return -1 })
		o.Outputs, o.Callback = o.Outputs[:s.NumReturned], Callback{}
		out.Outcomes = append(out.Outcomes, o)
	}
	return out
}
