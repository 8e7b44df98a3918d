package flow

import "slices"

// maxOutcomes bounds a contract, and so the paths that one call makes.
const maxOutcomes = 64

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
		first.Made, first.Returns, first.pairs = nil, nil, nil
		s.list = append(s.list, first)
	}
	kept := &s.list[i]
	kept.Made = appendNew(s.seen, i, kept.Made, o.Made)
	kept.Returns = appendNew(s.seen, i, kept.Returns, o.Returns)
	kept.pairs = appendNew(s.seen, i, kept.pairs, o.pairs)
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

// simplify returns a small set of outcomes that allows all of the given ones,
// and false if there is none.
func (s *shape) simplify(outcomes []Outcome) ([]Outcome, bool) {
	if len(outcomes) > 8*maxOutcomes {
		outcomes = s.coarsen(outcomes)
	}
	if len(outcomes) > 8*maxOutcomes {
		return nil, false
	}
	outcomes = s.dropIdleAssumptions(outcomes)
	if !s.hasResult() && s.err >= 0 {
		outcomes = s.dropIdleAssumptions(s.joinErrors(outcomes))
	}
	if len(outcomes) > maxOutcomes {
		outcomes = s.dropIdleAssumptions(s.coarsen(outcomes))
	}
	return outcomes, len(outcomes) <= maxOutcomes
}

// joinErrors merges the outcomes that differ only in their error.
// With no Result to keep it beside, "it may fail" says all that matters.
func (s *shape) joinErrors(outcomes []Outcome) []Outcome {
	var set outcomeSet
	for _, o := range outcomes {
		err := o.Outputs[s.err]
		o.Outputs = slices.Clone(o.Outputs)
		if err.Same > 0 || err.Cause > 0 {
			set.add(o)
			continue
		}
		o.Outputs[s.err] = Output{}
		kept := &set.addAs(o.key(), o).Outputs[s.err]
		if kept.May == 0 {
			*kept = err
		} else {
			kept.Value = joinErrors(kept.Value, err.Value)
		}
	}
	return set.list
}

// coarsen forgets all but the core leaves.
func (s *shape) coarsen(outcomes []Outcome) []Outcome {
	var set outcomeSet
	for _, o := range outcomes {
		o.Given = slices.DeleteFunc(slices.Clone(o.Given), func(g Assumption) bool { return !s.inputs[g.Input].core })
		o.Outputs = slices.Clone(o.Outputs)
		for i, leaf := range s.outputs {
			if !leaf.core {
				o.Outputs[i] = Output{Value: leaf.unknown()}
			}
		}
		set.add(o)
	}
	return set.list
}

// dropIdleAssumptions merges outcomes that return the same whichever way one
// input goes, as when a parameter only decides what is logged.
func (s *shape) dropIdleAssumptions(outcomes []Outcome) []Outcome {
	for {
		widened := false
		groups := make(map[string][]*Outcome)
		for i := range outcomes {
			o := &outcomes[i]
			key := string(o.appendResult(nil))
			for _, other := range groups[key] {
				if given, ok := s.union(o, other); ok {
					o.Given, other.Given, widened = given, given, true
					break
				}
			}
			groups[key] = append(groups[key], o)
		}
		if !widened {
			return outcomes
		}
		var set outcomeSet
		for _, o := range outcomes {
			set.add(o)
		}
		if len(set.list) == len(outcomes) {
			return set.list
		}
		outcomes = set.list
	}
}

// union returns assumptions that hold exactly when those of a or b do, if there are any.
func (s *shape) union(a, b *Outcome) ([]Assumption, bool) {
	var given []Assumption
	differ := 0
	aWider, bWider := true, true
	for i, leaf := range s.inputs {
		x, ok := a.given(i)
		if !ok {
			x = leaf.unknown()
		}
		y, ok := b.given(i)
		if !ok {
			y = leaf.unknown()
		}
		aWider, bWider = aWider && x.covers(y), bWider && y.covers(x)
		if x != y {
			differ++
			if x, ok = x.union(y); !ok {
				differ++
			}
		}
		if x != leaf.unknown() {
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

func (v Value) covers(w Value) bool { return v == w || v == Value{May: v.May | w.May} }

// union returns the value that is exactly v or w, if there is one.
func (v Value) union(w Value) (Value, bool) {
	may := v.May | w.May
	switch {
	case w.May == Zero || v.Is == w.Is && v.Not == w.Not && v.Traits == w.Traits:
		v.May = may
		return v, true
	case v.May == Zero:
		w.May = may
		return w, true
	case v.Is != "" && v.Is == w.Not || w.Is != "" && w.Is == v.Not:
		return Value{May: may}, true
	}
	return v, false
}
