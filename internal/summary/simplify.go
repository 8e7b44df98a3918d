package summary

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/domain"
)

// maxOutcomes bounds a contract, and so the paths that one call makes.
const maxOutcomes = 64

// Distinct merges the outcomes that differ only in their places.
func Distinct(outcomes []Outcome) []Outcome {
	var set outcomeSet
	for _, o := range outcomes {
		set.add(o)
	}
	return set.list
}

// An outcomeSet collects outcomes, and the places of those that are otherwise equal.
type outcomeSet struct {
	list  []Outcome
	index map[string]int
	seen  map[place]bool
}

type place struct {
	outcome int
	at      any
}

func (s *outcomeSet) add(o Outcome) { s.addAs(o.key(), o) }

// addAs adds o, or its places to the outcome that has the same key, which it returns.
func (s *outcomeSet) addAs(key string, o Outcome) *Outcome {
	if s.index == nil {
		s.index, s.seen = make(map[string]int), make(map[place]bool)
	}
	i, ok := s.index[key]
	if !ok {
		i = len(s.list)
		s.index[key] = i
		first := o
		first.Made, first.Returns, first.Pairs = nil, nil, nil
		s.list = append(s.list, first)
	}
	kept := &s.list[i]
	kept.Made = appendNew(s.seen, i, kept.Made, o.Made)
	kept.Returns = appendNew(s.seen, i, kept.Returns, o.Returns)
	kept.Pairs = appendNew(s.seen, i, kept.Pairs, o.Pairs)
	return kept
}

func appendNew[T comparable](seen map[place]bool, outcome int, list, more []T) []T {
	for _, at := range more {
		if key := (place{outcome, at}); !seen[key] {
			seen[key] = true
			list = append(list, at)
		}
	}
	return list
}

// New returns a contract that allows the given outcomes.
func New(s *domain.Shape, outcomes []Outcome, keeps []int) *Contract {
	c := &Contract{Outcomes: simplify(s, Distinct(outcomes)), Keeps: slices.Clone(keeps)}
	for _, coarsen := range []func(*domain.Shape, *Contract, *Outcome){forgetLabels, forgetFlags, forgetInputs, forgetTraits} {
		if len(c.Outcomes) <= maxOutcomes {
			break
		}
		for i := range c.Outcomes {
			o := &c.Outcomes[i]
			o.Given, o.Outputs = slices.Clone(o.Given), slices.Clone(o.Outputs)
			coarsen(s, c, o)
		}
		c.Outcomes = simplify(s, Distinct(c.Outcomes))
	}
	slices.Sort(c.Keeps)
	c.Keeps, c.Delays = slices.Compact(c.Keeps), delayParams(s, c.Outcomes)
	return c
}

// Pick notes the inputs that the function takes out of a slice.
// One that it never returns counts as kept, since the walk cannot tell which element a test is about.
func (c *Contract) Pick(s *domain.Shape, inputs []int) {
	c.Picks = inputs
	for _, input := range inputs {
		if !c.Merges(s, input) && !slices.Contains(c.Keeps, input) {
			c.Keeps = append(c.Keeps, input)
		}
	}
}

// simplify returns fewer outcomes that allow the same, if it can do so cheaply.
func simplify(s *domain.Shape, outcomes []Outcome) []Outcome {
	if len(outcomes) > 8*maxOutcomes {
		return outcomes
	}
	outcomes = dropIdleAssumptions(s, outcomes)
	if !s.HasResult() && s.Err >= 0 {
		outcomes = dropIdleAssumptions(s, mergeErrors(s, outcomes))
	}
	return outcomes
}

// mergeErrors merges the outcomes that differ only in their error.
// With no Result to keep it beside, "it may fail" says all that matters.
func mergeErrors(s *domain.Shape, outcomes []Outcome) []Outcome {
	var set outcomeSet
	for _, o := range outcomes {
		err := o.Outputs[s.Err]
		o.Outputs = slices.Clone(o.Outputs)
		if err.Same > 0 || err.Cause > 0 {
			set.add(o)
			continue
		}
		o.Outputs[s.Err] = Output{}
		kept := &set.addAs(o.key(), o).Outputs[s.Err]
		if kept.May == 0 {
			*kept = err
		} else {
			kept.Value = domain.EitherError(kept.Value, err.Value)
		}
	}
	return set.list
}

// dropIdleAssumptions merges outcomes that return the same whichever way one
// input goes, as when a parameter only decides what is logged.
func dropIdleAssumptions(s *domain.Shape, outcomes []Outcome) []Outcome {
	for {
		widened := false
		groups := make(map[string][]*Outcome)
		for i := range outcomes {
			o := &outcomes[i]
			key := string(o.appendResult(nil))
			for _, other := range groups[key] {
				if given, ok := union(s, o, other); ok {
					o.Given, other.Given, widened = given, given, true
					break
				}
			}
			groups[key] = append(groups[key], o)
		}
		if !widened {
			return outcomes
		}
		fewer := Distinct(outcomes)
		if len(fewer) == len(outcomes) {
			return fewer
		}
		outcomes = fewer
	}
}

// union returns assumptions that hold exactly when those of a or b do, if there are any.
func union(s *domain.Shape, a, b *Outcome) ([]Assumption, bool) {
	var given []Assumption
	differ := 0
	aWider, bWider := true, true
	for i, leaf := range s.Inputs {
		x, ok := a.Assumes(i)
		if !ok {
			x = leaf.Unknown()
		}
		y, ok := b.Assumes(i)
		if !ok {
			y = leaf.Unknown()
		}
		aWider, bWider = aWider && x.Covers(y), bWider && y.Covers(x)
		if x != y {
			differ++
			if x, ok = x.Union(y); !ok {
				differ++
			}
		}
		if x != leaf.Unknown() {
			given = append(given, Assumption{i, x})
		}
	}
	switch {
	case aWider:
		return a.Given, true
	case bWider:
		return b.Given, true
	}
	return given, differ <= 1
}

func delayParams(s *domain.Shape, outcomes []Outcome) []int {
	var params []int
	input := 0
	for i, l := range s.Params {
		if s.Delay >= 0 && s.In != domain.InLoose && len(l) == 1 && l[0].Class == domain.DurationLeaf &&
			slices.ContainsFunc(outcomes, func(o Outcome) bool { return o.Outputs[s.Delay].Same == input+1 }) {
			params = append(params, i-(len(s.Params)-s.Sig.Params().Len()))
		}
		input += len(l.Deep())
	}
	return params
}
