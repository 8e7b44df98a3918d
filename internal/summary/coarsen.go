package summary

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/domain"
)

// A function with too many outcomes loses detail by these steps, in this order.

// forgetLabels forgets which constant or which error is returned.
func forgetLabels(s *domain.Shape, _ *Contract, o *Outcome) {
	for i := range o.Outputs {
		out := &o.Outputs[i]
		if s.Outputs[i].Class == domain.TagLeaf {
			continue
		}
		if out.Is = ""; out.Has(domain.Named) {
			// A caller may take a sentinel as a signal, so no pair with it is certain.
			out.Traits = out.Traits&^(domain.Named|domain.Joined) | domain.Unproven
		}
	}
	if o.Pair == SentinelPair {
		o.Pair = PossiblePair
	}
}

// forgetFlags forgets all but the core leaves.
func forgetFlags(s *domain.Shape, _ *Contract, o *Outcome) {
	o.Given = slices.DeleteFunc(o.Given, func(g Assumption) bool { return !s.Inputs[g.Input].Core })
	for i, leaf := range s.Outputs {
		if !leaf.Core {
			o.Outputs[i] = Output{Value: leaf.Unknown()}
		}
	}
}

// forgetInputs forgets how the outcome depends on the arguments, which then count as kept.
func forgetInputs(s *domain.Shape, c *Contract, o *Outcome) {
	for _, g := range o.Given {
		c.Keeps = append(c.Keeps, g.Input)
	}
	o.Given = nil
	for i, out := range o.Outputs {
		if input := max(out.Same, out.Cause); input > 0 {
			c.Keeps = append(c.Keeps, input-1)
			o.Outputs[i] = Output{Value: s.Outputs[i].Unknown()}
		}
	}
}

// forgetTraits keeps only whether there is a requeue and whether there is an error.
func forgetTraits(s *domain.Shape, _ *Contract, o *Outcome) {
	for i, leaf := range s.Outputs {
		out := &o.Outputs[i]
		switch {
		case i == s.Err:
			out.Traits &= domain.Fallible | domain.Unproven | domain.Provenance
		case (i < s.From || i >= s.To || !leaf.IsRequeueField()) && i != s.Pointer():
			*out = Output{Value: leaf.Unknown()}
		}
	}
}
