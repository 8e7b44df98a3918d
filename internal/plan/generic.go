package plan

import (
	"go/types"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/domain"
	"github.com/reconcilelint/reconcilelint/internal/summary"
	"github.com/reconcilelint/reconcilelint/internal/trace"
)

// resolveGeneric gives s its targets if it calls a generic function whose Result has the type
// of a type parameter. Such a function cannot make one: it returns one that it is given,
// or one that a callback returns. It reports whether that was so.
func (p *Plan) resolveGeneric(s *Call) bool {
	fn, shape := trace.Named(s.CallCommon), p.Shape(s.Signature())
	if fn == nil || fn.Signature().TypeParams() == nil || !shape.HasResult() || shape.Pointer() >= 0 {
		return false
	}
	param, ok := fn.Signature().Results().At(shape.Result).Type().(*types.TypeParam)
	if !ok {
		return false
	}
	picker := new(summary.Contract)
	var targets []Target
	input := 0
	for i, l := range shape.Params {
		declared := fn.Signature().Params().At(i).Type()
		switch t := declared.(type) {
		case *types.Signature:
			if t.Results().Len() == 0 || !slices.ContainsFunc(slices.Collect(t.Results().Variables()), func(v *types.Var) bool { return v.Type() == param }) {
				break
			}
			callback, ok := p.asCallback(s, i, shape)
			if !ok {
				return false
			}
			targets = append(targets, callback)
		case *types.TypeParam:
			if t == param {
				pick(picker, shape, input)
			}
		default:
			if slice, ok := t.(*types.Slice); ok && slice.Elem() == param && l.IsResultSlice() {
				pick(picker, shape, input+1)
			} else if !types.Identical(declared, shape.Sig.Params().At(i).Type()) {
				return false // a pointer, a map or the like may hold one too
			}
		}
		input += len(l.Deep())
	}
	if picker.Outcomes != nil {
		targets = append(targets, Target{Name: s.Name, Shape: shape, Contract: picker})
	}
	s.Targets = targets
	return targets != nil
}

// pick adds the outcome in which the Result is the argument whose leaves start at the given input.
func pick(c *summary.Contract, s *domain.Shape, input int) {
	var o summary.Outcome
	for i, leaf := range s.Outputs {
		out := summary.Output{Value: leaf.Unknown()}
		if s.From <= i && i < s.To {
			out.Same = input + i - s.From + 1
			c.Picks = append(c.Picks, out.Same-1)
		}
		o.Outputs = append(o.Outputs, out)
	}
	c.Outcomes = append(c.Outcomes, o)
	for i, leaf := range s.Inputs {
		if leaf.Class == domain.ErrorLeaf && leaf.In == domain.Bare && !slices.Contains(c.Keeps, i) {
			c.Keeps = append(c.Keeps, i)
		}
	}
}

// asCallback returns s as a call that returns just what its argument i does, if it can be one.
func (p *Plan) asCallback(s *Call, i int, shape *domain.Shape) (Target, bool) {
	callees := p.Calls.Func(s.Args[i]).All()
	if len(callees) != 1 || !types.Identical(callees[0].Signature().Results(), shape.Sig.Results()) || len(shape.Outputs) != shape.NumReturned {
		return Target{}, false
	}
	c := p.Contract(callees[0])
	if c == nil {
		return Target{}, false
	}
	s.Callees = append(s.Callees, callees[0])
	return Target{Name: s.Name, Shape: shape, Contract: c.ForAnyArguments(shape)}, true
}
