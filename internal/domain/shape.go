package domain

import (
	"go/types"

	"github.com/reconcilelint/reconcilelint/internal/model"
)

// A Shape numbers the leaves that go into and come out of a function.
type Shape struct {
	Sig     *types.Signature
	Params  []Layout // receiver first; empty if the contract cannot depend on it
	Inputs  Layout   // the deep leaves of Params
	Results []Layout
	// Outputs are the deep leaves of Results, then what the pointers among Params point to at the end.
	Outputs     Layout
	NumReturned int // how many outputs are results

	Result int     // the index of the result that is or carries a Result, or -1
	In     Setting // of that result
	// Indices of outputs, or -1.
	Requeue, Delay, Err int
	From, To            int // the outputs that the result has
}

// HasResult reports whether the function returns a Result.
func (s *Shape) HasResult() bool { return s.Result >= 0 }

// Shape returns the shape of sig.
func (c *Types) Shape(sig *types.Signature) *Shape {
	if s, ok := c.shapes[sig]; ok {
		return s
	}
	s := &Shape{Sig: sig, Requeue: -1, Delay: -1, Err: -1, Result: -1}
	for i := range sig.Results().Len() {
		l := c.resultLayout(sig.Results().At(i))
		if l.HoldsResult() && l[0].In != InContainer && (s.Result < 0 || s.In != Bare && l[0].In == Bare) {
			s.Result, s.In, s.From, s.To = i, l[0].In, len(s.Outputs), len(s.Outputs)+len(l.Deep())
		}
		s.Results, s.Outputs = append(s.Results, l), append(s.Outputs, l.Deep()...)
	}
	for i, leaf := range s.Outputs {
		switch within := s.From <= i && i < s.To; {
		case leaf.Class == RequeueLeaf && within && s.Requeue < 0:
			s.Requeue = i
		case leaf.Class == DelayLeaf && within && s.Delay < 0:
			s.Delay = i
		case leaf.Class == ErrorLeaf && (within || leaf.In == Bare):
			s.Err = i
		}
	}
	s.NumReturned = len(s.Outputs)
	for _, param := range model.Params(sig) {
		l := c.Layout(param.Type())
		switched := s.HasResult() && types.IsInterface(param.Type()) && !model.IsContext(param.Type())
		if len(l) == 0 || !l.IsCore() && !l[0].Decides() && !switched {
			l = nil
		} else {
			s.Outputs = append(s.Outputs, l[0].Elem...)
		}
		s.Params = append(s.Params, l)
		s.Inputs = append(s.Inputs, l.Deep()...)
	}
	c.shapes[sig] = s
	return s
}

// HasCarrier reports whether the function returns its Result in a type that exists for that.
func (s *Shape) HasCarrier() bool { return s.In >= InCarrier }

// CarriesError reports whether the function's error is inside its carrier.
func (s *Shape) CarriesError() bool { return s.HasCarrier() && s.From <= s.Err && s.Err < s.To }

// Asking returns the index of the output that asks for a requeue, or -1. A delay comes before a flag.
func (s *Shape) Asking(output func(int) Value) int {
	for _, class := range []Class{DelayLeaf, RequeueLeaf} {
		for i := s.From; i < s.To; i++ {
			if s.Outputs[i].Class == class && output(i).Asks() {
				return i
			}
		}
	}
	return -1
}

// Pointer returns the index of the output that points to the Result, or -1.
func (s *Shape) Pointer() int {
	if !s.HasResult() || s.Results[s.Result][0].Class != PointerLeaf {
		return -1
	}
	return s.From
}

// FieldName names the field of the Result that the given output is.
func (s *Shape) FieldName(output int) string {
	if output >= 0 && s.Outputs[output].Class == DelayLeaf {
		return model.DelayField
	}
	return model.RequeueField
}
