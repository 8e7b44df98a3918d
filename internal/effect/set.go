package effect

import (
	"cmp"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/finding"
	"github.com/reconcilelint/reconcilelint/internal/model"
)

// A Set is what a function or a call may do. Its lists are sorted.
type Set struct {
	Accesses []Access
	Owns     []Ownership
	Queue    QueueOps
	Triggers bool    // it sends a GenericEvent, which queues a key for some controller
	Writes   []Write // only of a function
}

// A Kind is the type of an API object. The zero Kind is unknown.
type Kind struct {
	Name  string // as by model.ObjectName
	Param int    // or the function's parameter that decides it, counted from 1
}

// An Access is a call to the API about one kind.
type Access struct {
	Kind
	Verb model.Verb
	From Store // of a read
}

// A Store is where a read gets its answer.
type Store uint8

const (
	EitherStore Store = iota // a client.Reader, which may be either
	Cache
	Server
)

// An Ownership says that an object is given an owner.
type Ownership struct {
	Owner, Owned Kind
	Controls     bool // the owner is the object's controller
	At           finding.Position
}

// QueueOps is a set of operations on a workqueue.
type QueueOps uint8

const (
	Done QueueOps = 1 << iota
	Forget
	Add
	AddRateLimited
)

// Adds reports whether s puts a key into a workqueue.
func (s Set) Adds() bool { return s.Queue&(Add|AddRateLimited) != 0 }

// Kinds returns the kinds that s accesses with the given verb.
func (s Set) Kinds(verb model.Verb) []Kind {
	var kinds []Kind
	for _, a := range s.Accesses {
		if a.Verb == verb {
			kinds = append(kinds, a.Kind)
		}
	}
	return kinds
}

// Union returns the effects of a call that may run any of the given functions.
func Union(sets []Set) Set {
	var s Set
	for _, other := range sets {
		s.add(other, func(param int) []Kind { return []Kind{{Param: param}} })
		s.Writes = append(s.Writes, other.Writes...)
	}
	s.normalize()
	return s
}

// WithoutReceiver returns the effects s of a method as those of its method value.
func (s Set) WithoutReceiver() Set {
	var bound Set
	bound.add(s, func(param int) []Kind { return []Kind{{Param: param - 1}} })
	for _, write := range s.Writes {
		if write.Param > 1 {
			bound.Writes = append(bound.Writes, Write{write.Param - 1, write.Steps})
		}
	}
	return bound
}

// IsEmpty reports whether s holds no effect.
func (s Set) IsEmpty() bool { return s.Equal(Set{}) }

// Equal reports whether s and t hold the same effects.
func (s Set) Equal(t Set) bool {
	return slices.Equal(s.Accesses, t.Accesses) && len(s.Owns) == len(t.Owns) &&
		s.Queue == t.Queue && s.Triggers == t.Triggers && slices.Equal(s.Writes, t.Writes)
}

// Overlap reports whether one of a may be the same kind as one of b.
func Overlap(a, b []Kind) bool {
	return slices.ContainsFunc(a, func(x Kind) bool {
		return slices.ContainsFunc(b, func(y Kind) bool { return x.Name == y.Name || x.Name == "" || y.Name == "" })
	})
}

// add includes the effects of a callee, whose parameters arg resolves.
func (s *Set) add(callee Set, arg func(param int) []Kind) {
	bind := func(k Kind) []Kind {
		if k.Param > 0 {
			return arg(k.Param)
		}
		return []Kind{k}
	}
	for _, a := range callee.Accesses {
		for _, kind := range orUnknown(bind(a.Kind)) {
			s.Accesses = append(s.Accesses, Access{kind, a.Verb, a.From})
		}
	}
	for _, o := range callee.Owns {
		s.own(bind(o.Owner), bind(o.Owned), o)
	}
	s.Queue |= callee.Queue
	s.Triggers = s.Triggers || callee.Triggers
}

// own adds o for each pair of kinds.
func (s *Set) own(owners, owned []Kind, o Ownership) {
	for _, owner := range owners {
		for _, kind := range owned {
			if kind != (Kind{}) {
				s.Owns = append(s.Owns, Ownership{owner, kind, o.Controls, o.At})
			}
		}
	}
}

func (s *Set) normalize() {
	slices.SortFunc(s.Accesses, func(a, b Access) int {
		return cmp.Or(compareKinds(a.Kind, b.Kind), cmp.Compare(a.Verb, b.Verb), cmp.Compare(a.From, b.From))
	})
	s.Accesses = slices.Compact(s.Accesses)
	slices.SortStableFunc(s.Owns, compareOwnerships)
	s.Owns = slices.CompactFunc(s.Owns, func(a, b Ownership) bool { return compareOwnerships(a, b) == 0 })
}

func compareKinds(a, b Kind) int { return cmp.Or(cmp.Compare(a.Name, b.Name), a.Param-b.Param) }

func compareOwnerships(a, b Ownership) int {
	rank := map[bool]int{true: 1}
	return cmp.Or(compareKinds(a.Owner, b.Owner), compareKinds(a.Owned, b.Owned), rank[a.Controls]-rank[b.Controls])
}
