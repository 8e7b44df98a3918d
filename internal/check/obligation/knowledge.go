package obligation

import (
	"maps"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/domain"
	"github.com/reconcilelint/reconcilelint/internal/interp"
)

// knowledge is the values that an obligation's paths had in each slot that
// the walk has since forgotten. Any other slot may hold anything.
// It is never changed in place.
type knowledge map[int32][]domain.Value

// after returns k as it is beyond e, and false if e assumes a value that k rules out.
func (k knowledge) after(e interp.Edge) (knowledge, bool) {
	cloned := false
	for _, m := range e.Marks {
		switch m.Kind {
		case interp.Forgot:
			if !cloned {
				k, cloned = k.clone(), true
			}
			k[m.Slot] = []domain.Value{m.Value}
		case interp.Assumed:
			fits := func(v domain.Value) bool {
				_, ok := v.Meet(m.Value)
				return ok
			}
			if values, known := k[m.Slot]; known && !slices.ContainsFunc(values, fits) {
				return nil, false
			}
		}
	}
	return k, true
}

func (k knowledge) clone() knowledge {
	clone := make(knowledge, len(k))
	maps.Copy(clone, k)
	return clone
}

// union returns what holds on the paths of either, and whether that allows more than k.
func (k knowledge) union(other knowledge) (knowledge, bool) {
	var union knowledge
	for slot, values := range k {
		more, known := other[slot]
		more = slices.DeleteFunc(slices.Clone(more), func(v domain.Value) bool { return slices.Contains(values, v) })
		if known && len(more) == 0 {
			continue
		}
		if union == nil {
			union = k.clone()
		}
		if known {
			union[slot] = slices.Concat(values, more)
		} else {
			delete(union, slot)
		}
	}
	return union, union != nil
}
