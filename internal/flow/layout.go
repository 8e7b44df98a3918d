package flow

import (
	"go/types"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/model"
)

// A class is the meaning of a leaf.
type class uint8

const (
	plainLeaf class = iota // a number, a string, a length or whether something is nil
	boolLeaf
	enumLeaf
	durationLeaf
	errorLeaf
	pointerLeaf // to a carrier or an error
	requeueLeaf // Result.Requeue
	delayLeaf   // Result.RequeueAfter
	otherLeaf   // any other field of a Result, such as Priority
)

// A leaf is one scalar of a Go value.
type leaf struct {
	class  class
	signed bool
	// core leaves are always followed; the others only if they decide a
	// branch or a result, and only while there are few states.
	core bool
	elem layout // of a pointerLeaf
}

// unknown returns what l may be when nothing is known of it. A Result of
// unknown origin is taken to be either empty or a requeue: one that is neither
// would defeat every test for zero.
func (l leaf) unknown() Value {
	switch {
	case l.class == otherLeaf:
		return zero
	case l.signed:
		return Value{May: Zero | Positive | Negative}
	}
	return Value{May: Zero | Positive}
}

func (l leaf) isField() bool { return l.class == requeueLeaf || l.class == delayLeaf }

// decides reports whether a caller can be expected to branch on l.
func (l leaf) decides() bool { return l.class == boolLeaf || l.class == enumLeaf }

// A layout is the leaves of a type. It is empty if nothing of the type is followed.
// A slice of errors has two: its length, and the errors joined.
type layout []leaf

const maxLeaves = 32

func (l layout) isCore() bool { return slices.ContainsFunc(l, func(l leaf) bool { return l.core }) }

func (l layout) holdsResult() bool { return slices.ContainsFunc(l.deep(), leaf.isField) }

func (l layout) isError() bool { return len(l) == 1 && l[0].class == errorLeaf }

func (l layout) isErrorSlice() bool { return len(l) == 2 && l[0].core && l[1].class == errorLeaf }

// deep returns l with what each pointer points to inserted after it.
func (l layout) deep() layout {
	if !slices.ContainsFunc(l, func(l leaf) bool { return l.elem != nil }) {
		return l
	}
	var deep layout
	for _, leaf := range l {
		deep = append(append(deep, leaf), leaf.elem...)
	}
	return deep
}

func (pkg *Package) layout(t types.Type) layout {
	l, ok := pkg.layouts[t]
	if !ok {
		pkg.layouts[t] = nil // for a type that refers to itself
		if l = pkg.newLayout(t); len(l) > maxLeaves {
			l = nil
		}
		pkg.layouts[t] = l
	}
	return l
}

func (pkg *Package) newLayout(t types.Type) layout {
	if _, generic := types.Unalias(t).(*types.TypeParam); generic {
		return nil
	}
	if model.IsError(t) {
		return layout{{class: errorLeaf, core: true}}
	}
	switch u := t.Underlying().(type) {
	case *types.Basic:
		return basicLayout(t, u)
	case *types.Pointer:
		if elem := pkg.layout(u.Elem()); elem.isError() || len(elem) > 0 && model.IsCarrier(u.Elem()) {
			return layout{{class: pointerLeaf, core: true, elem: elem}}
		}
		return layout{{}}
	case *types.Slice:
		if pkg.layout(u.Elem()).isError() {
			return layout{{core: true}, {class: errorLeaf, core: true}}
		}
		return layout{{}}
	case *types.Interface, *types.Map, *types.Signature:
		return layout{{}}
	case *types.Tuple:
		var l layout
		for v := range u.Variables() {
			l = append(l, pkg.layout(v.Type())...)
		}
		return l
	case *types.Struct:
		var l layout
		if model.IsCarrier(t) {
			for field := range u.Fields() {
				l = append(l, pkg.fieldLayout(t, field)...)
			}
		}
		return l
	}
	return nil
}

func basicLayout(t types.Type, u *types.Basic) layout {
	_, named := types.Unalias(t).(*types.Named)
	info := u.Info()
	l := leaf{signed: info&types.IsInteger != 0 && info&types.IsUnsigned == 0}
	switch {
	case info&types.IsBoolean != 0:
		l.class = boolLeaf
	case info&(types.IsInteger|types.IsString) == 0:
		return nil
	case model.IsDuration(t):
		l.class, l.core = durationLeaf, true
	case named:
		l.class = enumLeaf
	}
	return layout{l}
}

// fieldLayout returns the leaves that a field adds to its carrier.
func (pkg *Package) fieldLayout(carrier types.Type, field *types.Var) layout {
	l := pkg.layout(field.Type())
	switch {
	case field.Embedded() && model.IsCarrier(field.Type()):
		return l
	case len(l) != 1 || l[0].class == pointerLeaf:
		return nil
	case model.IsResult(carrier) && field.Name() == model.RequeueField:
		return layout{{class: requeueLeaf, core: true}}
	case model.IsResult(carrier) && field.Name() == model.DelayField:
		return layout{{class: delayLeaf, core: true}}
	case model.IsResult(carrier):
		return layout{{class: otherLeaf, core: true}}
	case l[0].class != plainLeaf:
		return layout{{class: l[0].class, core: true, signed: l[0].signed}}
	}
	return nil
}

// span returns the leaves that member i has in the tuple or carrier t.
func (pkg *Package) span(t types.Type, i int) (offset, n int) {
	if len(pkg.layout(t)) == 0 {
		return 0, 0
	}
	for j := range i + 1 {
		offset += n
		switch u := t.Underlying().(type) {
		case *types.Tuple:
			n = len(pkg.layout(u.At(j).Type()))
		case *types.Struct:
			n = len(pkg.fieldLayout(t, u.Field(j)))
		}
	}
	return offset, n
}
