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

// Of returns what a carrier with the given leaves becomes, and whether that asks for a requeue.
// Leaves that are left out may be anything. A value that cannot be converted, as one that means "go on", asks for nothing.
func (c Conversion) Of(leaves []domain.Value) (all Rule, asks domain.Signs) {
	all = Rule{Requeue: never, Delay: never, Err: never}
	resolve := func(out Output) Output {
		if 0 < out.Same && out.Same <= len(leaves) {
			return Output{Value: out.Copy(leaves[out.Same-1]), Same: out.Same}
		}
		return Output{Value: out.Value}
	}
	either := func(a, b Output) Output {
		if asks == 0 || a == b {
			return b
		}
		return Output{Value: domain.Value{May: a.May | b.May}}
	}
	for _, r := range c {
		if !r.fits(leaves) {
			continue
		}
		requeue, delay := resolve(r.Requeue), resolve(r.Delay)
		all = Rule{Requeue: either(all.Requeue, requeue), Delay: either(all.Delay, delay), Err: either(all.Err, resolve(r.Err))}
		if (requeue.May|delay.May)&domain.Positive != 0 {
			asks |= domain.Positive
		}
		if !requeue.Asks() && !delay.Asks() {
			asks |= domain.Zero
		}
	}
	return all, max(asks, domain.Zero)
}

// AlwaysAsks reports whether every value of the carrier asks for a requeue.
func (c Conversion) AlwaysAsks() bool {
	_, asks := c.Of(nil)
	return asks == domain.Positive
}

func (r Rule) fits(leaves []domain.Value) bool {
	return !slices.ContainsFunc(r.Given, func(g Assumption) bool {
		if g.Input >= len(leaves) {
			return false
		}
		_, ok := leaves[g.Input].Meet(g.Value)
		return !ok
	})
}
