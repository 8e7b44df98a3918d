package summary

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/domain"
)

// A Conversion is what the values of a carrier become. It is nil if only the carrier's fields tell.
type Conversion []Rule

// A Rule is what some values of a carrier become. Its inputs are the carrier's leaves.
type Rule struct {
	Given               []Assumption
	Requeue, Delay, Err Output
}

var (
	never   = Output{Value: domain.ZeroValue}
	perhaps = Output{Value: domain.Leaf{}.Unknown()}
)

// UnknownConversion returns a conversion of which nothing is known.
func UnknownConversion() Conversion {
	return Conversion{{Requeue: perhaps, Delay: never, Err: perhaps}}
}

// EnumConversion returns the conversion of an enum of which only the given constants ask for a requeue.
func EnumConversion(asking, others []domain.Value) Conversion {
	var c Conversion
	for i, v := range slices.Concat(asking, others) {
		c = append(c, Rule{[]Assumption{{Value: v}}, Output{Value: domain.Truth(i < len(asking))}, never, never})
	}
	return c
}

// ConversionOf returns what a function with contract c makes of its given parameter, unless
// it is also given an error. The leaves of that parameter lie at offset in the carrier.
func ConversionOf(s *domain.Shape, c *Contract, param, offset int) Conversion {
	if c == nil {
		return UnknownConversion()
	}
	from, to := inputsOf(s, param)
	leaf := func(input int) int {
		if input < from || input >= to {
			return -1
		}
		return input - from + offset
	}
	conversion := Conversion{}
	for _, o := range c.Outcomes {
		if slices.ContainsFunc(o.Given, func(g Assumption) bool {
			class := s.Inputs[g.Input].Class
			return leaf(g.Input) < 0 && class == domain.ErrorLeaf && g.May&domain.Zero == 0 || g.Input == from-1 && class == domain.PointerLeaf && g.May == domain.Zero
		}) {
			continue
		}
		o = renumber(o, leaf)
		output := func(i int) Output {
			if i < 0 {
				return never
			}
			return o.Outputs[i]
		}
		conversion = append(conversion, Rule{o.Given, output(s.Requeue), output(s.Delay), output(s.Err)})
	}
	return conversion
}

// inputsOf returns the inputs that a parameter has, or points to.
func inputsOf(s *domain.Shape, param int) (from, to int) {
	for _, l := range s.Params[:param] {
		from += len(l.Deep())
	}
	l := s.Params[param]
	to = from + len(l.Deep())
	if len(l) > 0 && l[0].Elem != nil {
		from++
	}
	return from, to
}

// renumber returns o with each input given its new number, and forgotten if that is negative.
func renumber(o Outcome, number func(input int) int) Outcome {
	given := o.Given
	o.Given, o.Outputs = nil, slices.Clone(o.Outputs)
	for _, g := range given {
		if g.Input = number(g.Input); g.Input >= 0 {
			o.Given = append(o.Given, g)
		}
	}
	for i := range o.Outputs {
		for _, input := range []*int{&o.Outputs[i].Same, &o.Outputs[i].Cause} {
			if *input > 0 {
				*input = number(*input-1) + 1
			}
		}
	}
	return o
}

// Fits reports whether r can hold for a carrier with these leaves.
func (r Rule) Fits(leaf func(int) domain.Value) bool {
	return !slices.ContainsFunc(r.Given, func(g Assumption) bool {
		_, ok := leaf(g.Input).Meet(g.Value)
		return !ok
	})
}

// An Implementation is one type's method, for a call through an interface that is a carrier.
type Implementation struct {
	Tag        domain.Value
	Conversion Conversion // of the type
	Offset     int        // of the receiver's leaves, if the method is promoted
	Shape      *domain.Shape
	Contract   *Contract
}

// Converter returns the contract of the method that converts an interface.
func Converter(s *domain.Shape) *Contract {
	o := bySignature(s, false, false)
	for output, input := range map[int]int{s.Requeue: domain.RequeueAt, s.Delay: domain.DelayAt, s.Err: domain.ErrorAt} {
		if output >= 0 {
			o.Outputs[output] = Output{Value: s.Outputs[output].Unknown(), Same: input + 1}
		}
	}
	return &Contract{Outcomes: []Outcome{o}}
}

// Dispatch returns the contract of any other method of such an interface, or nil.
func Dispatch(s *domain.Shape, impls []Implementation) *Contract {
	var outcomes []Outcome
	var keeps []int
	for _, impl := range impls {
		if impl.Contract == nil || len(s.Outputs) != impl.Shape.NumReturned {
			return nil
		}
		number := impl.numbering(len(s.Params[0]))
		for _, o := range impl.Contract.Outcomes {
			o = renumber(o, number)
			o.Given, o.Outputs = append([]Assumption{{domain.TagAt, impl.Tag}}, o.Given...), o.Outputs[:len(s.Outputs)]
			outcomes = append(outcomes, o)
		}
		for _, input := range impl.Contract.Keeps {
			if number(input) >= 0 {
				keeps = append(keeps, number(input))
			}
		}
	}
	return New(s, outcomes, keeps)
}

// numbering maps the inputs of the method to those of the interface's, whose receiver has n.
func (impl Implementation) numbering(n int) func(int) int {
	from, to := inputsOf(impl.Shape, 0)
	return func(input int) int {
		if input >= to {
			return input - to + n
		}
		same := input - from + impl.Offset + 1
		for _, r := range impl.Conversion {
			switch {
			case input < from:
			case r.Delay.Same == same:
				return domain.DelayAt
			case r.Err.Same == same:
				return domain.ErrorAt
			}
		}
		return -1
	}
}

// Merges reports whether a function with shape s is one that merges Results,
// and c shows that it can pass on the requeue in the given input.
func (c *Contract) Merges(s *domain.Shape, input int) bool {
	return s.Inputs[input].IsRequeueField() && slices.ContainsFunc(c.Outcomes, func(o Outcome) bool {
		for i, out := range o.Outputs {
			if out.Same == input+1 && s.Outputs[i].IsRequeueField() &&
				(s.Outputs[i].In == domain.InAccumulator || slices.Contains(c.Picks, input)) {
				return true
			}
		}
		return false
	})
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
