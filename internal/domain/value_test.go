package domain

import (
	"math/rand/v2"
	"testing"
)

// A scalar is a concrete value: a sign and, unless that is Zero, a label.
type scalar struct {
	sign  Signs
	label string
}

var labels = []string{"1", "2", "3"}

func (v Value) allows(s scalar) bool {
	return v.May&s.sign != 0 && (s.sign == Zero || (v.Is == "" || v.Is == s.label) && !v.excludes(s.label))
}

func randomValue(rng *rand.Rand) Value {
	v := Value{May: Signs(1 + rng.IntN(7))}
	if v.May != Zero && rng.IntN(3) == 0 {
		v.Is = labels[rng.IntN(len(labels))]
	}
	for v.May != Zero && v.Is == "" && rng.IntN(3) == 0 {
		v = v.without(labels[rng.IntN(len(labels))])
	}
	return v
}

func forAll(f func(v, w Value, s scalar)) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 5000 {
		v, w := randomValue(rng), randomValue(rng)
		for _, sign := range []Signs{Zero, Positive, Negative} {
			for _, label := range labels {
				f(v, w, scalar{sign, label})
			}
		}
	}
}

func TestMeetIsIntersection(t *testing.T) {
	forAll(func(v, w Value, s scalar) {
		if m, ok := v.Meet(w); (ok && m.allows(s)) != (v.allows(s) && w.allows(s)) {
			t.Fatalf("%+v meet %+v = %+v, %v: wrong about %+v", v, w, m, ok, s)
		}
	})
}

func TestUnionLosesNothing(t *testing.T) {
	forAll(func(v, w Value, s scalar) {
		if u, ok := v.Union(w); ok && (v.allows(s) || w.allows(s)) && !u.allows(s) {
			t.Fatalf("%+v union %+v = %+v, which lacks %+v", v, w, u, s)
		}
		if v.Covers(w) && w.allows(s) && !v.allows(s) {
			t.Fatalf("%+v is said to cover %+v, but lacks %+v", v, w, s)
		}
	})
}

// A recursive function's contract settles only if the order of its outcomes does not matter.
func TestEitherErrorIsSymmetric(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	random := func() Value {
		kinds := []Traits{0, Classified, FromAPI, FromAPI | Classified, FromAPI | Classified | Transient, FromAPI | OfOwnKey}
		return Value{May: Signs(1 + rng.IntN(3)), Traits: kinds[rng.IntN(len(kinds))] | Traits(rng.Uint32())&(Fallible|Unproven|Findable)}
	}
	for range 5000 {
		if a, b := random(), random(); EitherError(a, b) != EitherError(b, a) {
			t.Fatalf("%+v or %+v: %+v one way, %+v the other", a, b, EitherError(a, b), EitherError(b, a))
		}
	}
}
