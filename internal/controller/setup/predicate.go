package setup

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller/filter"
	"github.com/reconcilelint/reconcilelint/internal/model"
)

// filter returns the events that the predicate t passes. Those of a list are combined by join.
func (t Term) filter(join func(a, b filter.Expr) filter.Expr) filter.Expr {
	switch t.Op {
	case opPredicate:
		return t.Filter
	case opTarget:
		return filter.Always(filter.Yes)
	case opNot:
		return filter.Not(t.Args[0].filter(filter.And))
	case opAnd:
		join = filter.And
	case opOr:
		join = filter.Or
	case opEither:
		if len(t.Args) == 0 {
			return filter.Always(filter.Yes) // predicate.Funcs{}
		}
	case opList:
	default:
		return filter.Always(filter.Maybe)
	}
	// The neutral element: an empty And passes all, and an empty Or nothing.
	all := filter.Not(join(filter.Always(filter.Yes), filter.Always(filter.No)))
	for i, arg := range t.Args {
		switch e := arg.filter(join); {
		case i == 0:
			all = e
		case t.Op == opEither:
			all = filter.Either(all, e)
		default:
			all = join(all, e)
		}
	}
	return all
}

// predicates returns the names of the predicates in t.
func (t Term) predicates() []string {
	if t.Op == opPredicate {
		return []string{t.Name}
	}
	var names []string
	for _, arg := range t.Args {
		names = append(names, arg.predicates()...)
	}
	return names
}

// hasOpenOr reports whether t holds an Or in which one predicate picks updates, and another has no UpdateFunc.
func (t Term) hasOpenOr(kind string) bool {
	if t.Op == opOr {
		members := Term{Op: opList, Args: t.Args}.leaves()
		if slices.ContainsFunc(members, func(m Term) bool { return m.Op == opPredicate && m.N == 1 }) &&
			slices.ContainsFunc(members, func(m Term) bool { return m.filter(filter.And).Passes(kind, model.Resynced) == filter.No }) {
			return true
		}
	}
	return slices.ContainsFunc(t.Args, func(arg Term) bool { return arg.hasOpenOr(kind) })
}
