package summary

import "github.com/reconcilelint/reconcilelint/internal/domain"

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
