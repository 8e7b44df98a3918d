package summary

import (
	"go/token"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/domain"
	"github.com/reconcilelint/reconcilelint/internal/effect"
	"github.com/reconcilelint/reconcilelint/internal/finding"
)

// A Contract is all that a function can return.
// A function whose contract has no outcomes does not return.
type Contract struct {
	Outcomes []Outcome
	Keeps    []int // the inputs that it stores or hands to unknown code
	Picks    []int // the inputs that it takes out of a slice, or that it has no type for
	Delays   []int // the parameters, not counting a receiver, that it can return as its delay
}

// An Outcome is one way to return, with the Result and the error kept together.
// Inputs and outputs are the leaves of the function's signature, in order.
type Outcome struct {
	Given    []Assumption
	Callback Callback
	Outputs  []Output

	Made    []Source // where the function, or one under it, asks for the requeue
	Returns []finding.Position

	Pair       PairKind
	PairAt     finding.Position
	PairModule string    // whose findings include the pair
	Pairs      []PairKey // those of this package
}

// An Assumption is what an input must be for an outcome to happen.
type Assumption struct {
	Input int
	domain.Value
}

// An Output is one leaf of an outcome. Same and Cause count inputs from 1.
type Output struct {
	domain.Value
	Same  int // it is this input
	Cause int // it is an error made from this input
}

// Copy returns the value of an output that is the same as an input with value v.
func (out Output) Copy(v domain.Value) domain.Value {
	if out.Has(domain.Presumed) && v.May != domain.Positive && v.May&domain.Positive != 0 {
		v.Traits |= domain.Presumed
	}
	return v
}

// A Callback says what a function parameter must return for an outcome to happen.
type Callback struct {
	Param          int // counted from 1
	Requeue, Error bool
	// Whether the outcome's Result and error are the callback's own.
	ForwardsResult, ForwardsError bool
}

// A Source is a place that asks for a requeue.
type Source struct {
	At    finding.Position // zero if it is only taken from a signature
	Func  string           // the function that asks, qualified by its package
	Delay string           // if it is a constant
	Via   string           // the callee that it came from, if it is not made here
	Wait  effect.Wait
}

// A PairKind says how sure it is that a requeue is returned beside an error.
type PairKind uint8

const (
	NoPair       PairKind = iota
	PossiblePair          // the error is only possibly non-nil, or a deferred call adds it
	SentinelPair          // the error is a package-level sentinel, which a caller may take as a signal
	CertainPair
)

// A PairKey identifies a place that puts a requeue beside an error, within its package.
type PairKey struct {
	Pos  token.Pos
	Kind PairKind
}

// Pairs returns the pairs of this package that c hands to its callers.
func (c *Contract) Pairs() []PairKey {
	var pairs []PairKey
	for _, o := range c.Outcomes {
		pairs = append(pairs, o.Pairs...)
	}
	return pairs
}

// APIFailure returns an outcome of c, which may be nil, whose error is an API error of unknown kind.
func (c *Contract) APIFailure(s *domain.Shape) *Outcome {
	if c != nil && s.Err >= 0 {
		for i, o := range c.Outcomes {
			if o.Outputs[s.Err].Traits.Unclassified() {
				return &c.Outcomes[i]
			}
		}
	}
	return nil
}

// Unfollowed returns the first place where c returns a Result of which nothing is known, if there is one.
func (c *Contract) Unfollowed(s *domain.Shape) finding.Position {
	var places []finding.Position
	for _, o := range c.Outcomes {
		failed := s.Err >= 0 && o.Value(s.Err).May == domain.Positive
		if !failed && len(o.Made) == 0 && s.Delay >= 0 && o.Value(s.Delay).May&domain.Positive != 0 && o.Outputs[s.Delay].Same == 0 {
			places = append(places, o.Returns...)
		}
	}
	if places == nil {
		return finding.Position{}
	}
	return slices.MinFunc(places, finding.Position.Compare)
}

// MaxSources bounds the sources of an outcome that leaves its function.
const MaxSources = 12

// ForExport returns c without what is only of use in its own package.
func (c *Contract) ForExport() *Contract {
	out := &Contract{Outcomes: slices.Clone(c.Outcomes), Keeps: c.Keeps, Picks: c.Picks, Delays: c.Delays}
	for i := range out.Outcomes {
		o := &out.Outcomes[i]
		o.Made, o.Returns, o.Pairs = o.Made[:min(len(o.Made), MaxSources)], nil, nil
	}
	return out
}

// Equal reports whether callers can tell c from d.
func (c *Contract) Equal(d *Contract) bool {
	if c == nil || d == nil {
		return c == d
	}
	if len(c.Outcomes) != len(d.Outcomes) || !slices.Equal(c.Keeps, d.Keeps) {
		return false
	}
	pairs := make(map[string]int)
	for _, o := range c.Outcomes {
		pairs[o.key()] = len(o.Pairs) + 1
	}
	return !slices.ContainsFunc(d.Outcomes, func(o Outcome) bool { return pairs[o.key()] != len(o.Pairs)+1 })
}

// Value returns the value of output i.
func (o *Outcome) Value(i int) domain.Value { return o.Outputs[i].Value }

// Assumes returns what o assumes of an input, if anything.
func (o *Outcome) Assumes(input int) (domain.Value, bool) {
	for _, g := range o.Given {
		if g.Input == input {
			return g.Value, true
		}
	}
	return domain.Value{}, false
}

// key is equal for outcomes that differ only in their places.
func (o *Outcome) key() string {
	key := o.appendResult(nil)
	for _, g := range o.Given {
		key = g.AppendKey(append(key, byte(g.Input)))
	}
	return string(key)
}

// appendResult appends a key for what o returns, whatever it assumes.
func (o *Outcome) appendResult(key []byte) []byte {
	c := o.Callback
	key = append(key, byte(c.Param), bit(c.Requeue), bit(c.Error), bit(c.ForwardsResult), bit(c.ForwardsError), byte(o.Pair))
	key = append(append(key, o.PairModule...), bit(len(o.Made) > 0))
	for _, out := range o.Outputs {
		key = out.AppendKey(append(key, byte(out.Same), byte(out.Cause)))
	}
	return key
}

func bit(b bool) byte {
	if b {
		return 1
	}
	return 0
}

// A Global is the value of a package-level Result, pointer to a Result or
// error that only its initialiser writes.
type Global struct {
	Requeue, Delay, Error domain.Value
	DelayText             string // if it is a constant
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
