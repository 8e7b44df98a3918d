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

	// Indices of outputs, or -1.
	Requeue, Delay, Err int
	Result              int // index of the first result that carries a Result, or -1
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
		l := c.Layout(sig.Results().At(i).Type())
		if s.Result < 0 && l.HoldsResult() {
			s.Result = i
		}
		for _, leaf := range l.Deep() {
			switch {
			case leaf.Class == RequeueLeaf && s.Requeue < 0:
				s.Requeue = len(s.Outputs)
			case leaf.Class == DelayLeaf && s.Delay < 0:
				s.Delay = len(s.Outputs)
			case leaf.Class == ErrorLeaf:
				s.Err = len(s.Outputs)
			}
			s.Outputs = append(s.Outputs, leaf)
		}
		s.Results = append(s.Results, l)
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

// Asking returns the index of the output that asks for a requeue, or -1.
func (s *Shape) Asking(output func(int) Value) int {
	for _, i := range []int{s.Delay, s.Requeue} {
		if i >= 0 && output(i).Asks() {
			return i
		}
	}
	return -1
}

// Pointer returns the index of the output that points to the Result, or -1.
func (s *Shape) Pointer() int {
	if !s.HasResult() || s.Results[s.Result][0].Class != PointerLeaf {
		return -1
	}
	i := 0
	for _, l := range s.Results[:s.Result] {
		i += len(l.Deep())
	}
	return i
}

// FieldName names the field of the Result that the given output is.
func (s *Shape) FieldName(output int) string {
	if output == s.Delay {
		return model.DelayField
	}
	return model.RequeueField
}
