package flow

import (
	"go/types"

	"github.com/reconcilelint/reconcilelint/internal/model"
	"github.com/reconcilelint/reconcilelint/internal/trace"
)

// A shape numbers the leaves that go into and come out of a function.
type shape struct {
	sig     *types.Signature
	params  []layout // receiver first; empty if the contract cannot depend on it
	inputs  layout   // the deep leaves of params
	results []layout
	// outputs are the deep leaves of results, then what the pointers among params point to at the end.
	outputs layout
	nResult int // how many outputs are results

	// Indices of outputs, or -1.
	requeue, delay, err int
	result              int // index of the first result that carries a Result, or -1
}

func (s *shape) hasResult() bool { return s.result >= 0 }

func (pkg *Package) shape(sig *types.Signature) *shape {
	if s, ok := pkg.shapes[sig]; ok {
		return s
	}
	s := &shape{sig: sig, requeue: -1, delay: -1, err: -1, result: -1}
	for i := range sig.Results().Len() {
		l := pkg.layout(sig.Results().At(i).Type())
		if s.result < 0 && l.holdsResult() {
			s.result = i
		}
		for _, leaf := range l.deep() {
			switch {
			case leaf.class == requeueLeaf && s.requeue < 0:
				s.requeue = len(s.outputs)
			case leaf.class == delayLeaf && s.delay < 0:
				s.delay = len(s.outputs)
			case leaf.class == errorLeaf:
				s.err = len(s.outputs)
			}
			s.outputs = append(s.outputs, leaf)
		}
		s.results = append(s.results, l)
	}
	s.nResult = len(s.outputs)
	for _, param := range trace.Params(sig) {
		l := pkg.layout(param.Type())
		switched := s.hasResult() && types.IsInterface(param.Type()) && !model.IsContext(param.Type())
		if len(l) == 0 || !l.isCore() && !l[0].decides() && !switched {
			l = nil
		} else {
			s.outputs = append(s.outputs, l[0].elem...)
		}
		s.params = append(s.params, l)
		s.inputs = append(s.inputs, l.deep()...)
	}
	pkg.shapes[sig] = s
	return s
}

// asking returns the index of the output that asks for a requeue, or -1.
func (s *shape) asking(output func(int) Value) int {
	for _, i := range []int{s.delay, s.requeue} {
		if i >= 0 && output(i).Asks() {
			return i
		}
	}
	return -1
}

// pointer returns the index of the output that points to the Result, or -1.
func (s *shape) pointer() int {
	if !s.hasResult() || s.results[s.result][0].class != pointerLeaf {
		return -1
	}
	i := 0
	for _, l := range s.results[:s.result] {
		i += len(l.deep())
	}
	return i
}

func fieldName(s *shape, output int) string {
	if output == s.delay {
		return model.DelayField
	}
	return model.RequeueField
}
