package domain

import (
	"go/types"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/model"
)

// A Class is the meaning of a leaf.
type Class uint8

const (
	PlainLeaf Class = iota // a number, a string, a length or whether something is nil
	BoolLeaf
	EnumLeaf
	DurationLeaf
	LengthLeaf // of a slice of errors or Results
	TagLeaf    // which constant or which type an enum or an interface holds, if it is a carrier
	ErrorLeaf
	PointerLeaf // to a carrier or an error
	RequeueLeaf // Result.Requeue
	DelayLeaf   // Result.RequeueAfter
	OtherLeaf   // any other field of a Result, such as Priority
)

// A Leaf is one scalar of a Go value.
type Leaf struct {
	Class  Class
	Signed bool
	// Core leaves are always followed; the others only if they decide a
	// branch or a result, and only while there are few states.
	Core bool
	In   Setting
	Name string // of the field of a carrier that it is
	Elem Layout // of a PointerLeaf
}

// A Setting says what kind of value a leaf is part of.
type Setting uint8

const (
	Bare          Setting = iota // a scalar, an error or a Result
	InContainer                  // a slice, or a struct with other business, that has a Result in it
	InLoose                      // a delay or an enum that becomes a Result in one place, and may mean more
	InCarrier                    // a type that exists to become a Result
	InAccumulator                // a carrier that others are merged into
)

// Unknown returns what l may be when nothing is known of it. A Result of
// unknown origin is taken to be either empty or a requeue: one that is neither
// would defeat every test for zero.
func (l Leaf) Unknown() Value {
	switch {
	case l.Class == OtherLeaf:
		return ZeroValue
	case l.Signed:
		return Value{May: Zero | Positive | Negative}
	}
	return Value{May: Zero | Positive}
}

// IsRequeueField reports whether l is a field by which a Result asks for a requeue.
func (l Leaf) IsRequeueField() bool { return l.Class == RequeueLeaf || l.Class == DelayLeaf }

// Decides reports whether a caller can be expected to branch on l.
func (l Leaf) Decides() bool { return l.Class == BoolLeaf || l.Class == EnumLeaf || l.Class == TagLeaf }

// A Layout is the leaves of a type. It is empty if nothing of the type is followed.
// A slice of errors has two: its length, and the errors joined.
// A slice of Results has its length, and one element that asks for a requeue if any does.
type Layout []Leaf

// MaxLeaves bounds a layout. A type that has more has none.
const MaxLeaves = 32

// IsCore reports whether some leaf is core.
func (l Layout) IsCore() bool { return slices.ContainsFunc(l, func(l Leaf) bool { return l.Core }) }

// HoldsResult reports whether l has, or points to, a Result.
func (l Layout) HoldsResult() bool { return slices.ContainsFunc(l.Deep(), Leaf.IsRequeueField) }

// IsError reports whether l is that of an error.
func (l Layout) IsError() bool { return len(l) == 1 && l[0].Class == ErrorLeaf }

// IsErrorSlice reports whether l is that of a slice of errors.
func (l Layout) IsErrorSlice() bool { return len(l) == 2 && l[0].Class == LengthLeaf }

// IsResultSlice reports whether l is that of a slice of Results.
func (l Layout) IsResultSlice() bool {
	return len(l) > 2 && l[0].Class == LengthLeaf && l[0].In == InContainer
}

// IsTagged reports whether l is that of an enum or an interface that is a carrier.
func (l Layout) IsTagged() bool { return len(l) > 0 && l[0].Class == TagLeaf }

// in returns l, less what it points to, as part of a value of the given setting.
func (l Layout) in(s Setting) Layout {
	l = slices.Clone(l)
	for i := range l {
		l[i].In, l[i].Core = s, true
	}
	return l
}

// Deep returns l with what each pointer points to inserted after it.
func (l Layout) Deep() Layout {
	if !slices.ContainsFunc(l, func(l Leaf) bool { return l.Elem != nil }) {
		return l
	}
	var deep Layout
	for _, leaf := range l {
		deep = append(append(deep, leaf), leaf.Elem...)
	}
	return deep
}

// Types remembers the layouts of types and the shapes of signatures.
// It is not safe for concurrent use.
type Types struct {
	carriers Carriers
	layouts  map[types.Type]Layout
	shapes   map[*types.Signature]*Shape
}

// NewTypes returns a Types that knows of the given carriers.
func NewTypes(carriers Carriers) *Types {
	return &Types{carriers, make(map[types.Type]Layout), make(map[*types.Signature]*Shape)}
}

// Layout returns the leaves of t.
func (c *Types) Layout(t types.Type) Layout {
	l, ok := c.layouts[t]
	if !ok {
		c.layouts[t] = nil // for a type that refers to itself
		if l = c.newLayout(t); len(l) > MaxLeaves {
			l = nil
		}
		c.layouts[t] = l
	}
	return l
}

func (c *Types) newLayout(t types.Type) Layout {
	if _, generic := types.Unalias(t).(*types.TypeParam); generic {
		return nil
	}
	if model.IsError(t) {
		return Layout{{Class: ErrorLeaf, Core: true}}
	}
	if carrier := c.carrier(t); carrier != nil {
		return c.carrierLayout(t, carrier)
	}
	switch u := t.Underlying().(type) {
	case *types.Basic:
		return basicLayout(t, u)
	case *types.Pointer:
		if elem := c.Layout(u.Elem()); elem.IsError() || elem.HoldsResult() && isStruct(u.Elem()) {
			return Layout{{Class: PointerLeaf, Core: true, In: elem[0].In, Elem: elem}}
		}
		return Layout{{Core: model.IsPointerToTime(t)}}
	case *types.Slice:
		if c.Layout(u.Elem()).IsError() {
			return Layout{{Class: LengthLeaf, Core: true}, {Class: ErrorLeaf, Core: true}}
		}
		if model.IsResult(u.Elem()) {
			return append(Layout{{Class: LengthLeaf}}, c.Layout(u.Elem())...).in(InContainer)
		}
		return Layout{{}}
	case *types.Interface, *types.Map, *types.Signature:
		return Layout{{}}
	case *types.Tuple:
		var l Layout
		for v := range u.Variables() {
			l = append(l, c.Layout(v.Type())...)
		}
		return l
	case *types.Struct:
		return c.structLayout(t, u)
	}
	return nil
}

func isStruct(t types.Type) bool {
	_, ok := t.Underlying().(*types.Struct)
	return ok
}

func (c *Types) structLayout(t types.Type, u *types.Struct) Layout {
	var l Layout
	for field := range u.Fields() {
		l = append(l, c.fieldLayout(t, field)...)
	}
	return l
}

func basicLayout(t types.Type, u *types.Basic) Layout {
	_, named := types.Unalias(t).(*types.Named)
	info := u.Info()
	l := Leaf{Signed: info&types.IsInteger != 0 && info&types.IsUnsigned == 0}
	switch {
	case info&types.IsBoolean != 0:
		l.Class = BoolLeaf
	case info&(types.IsInteger|types.IsString) == 0:
		return nil
	case model.IsDuration(t):
		l.Class, l.Core = DurationLeaf, true
	case named:
		l.Class = EnumLeaf
	}
	return Layout{l}
}

// fieldLayout returns the leaves that a field adds to the struct t.
func (c *Types) fieldLayout(t types.Type, field *types.Var) Layout {
	if carrier := c.carrier(t); carrier != nil {
		l := c.carriedField(carrier, field)
		if len(l) > 0 && !isStruct(field.Type()) {
			l[0].Name = field.Name()
		}
		return l
	}
	if !model.EmbedsResult(t) {
		if model.IsResult(field.Type()) {
			return c.Layout(field.Type()).in(InContainer)
		}
		return nil
	}
	l := c.Layout(field.Type())
	switch {
	case field.Embedded() && model.EmbedsResult(field.Type()):
		return l
	case len(l) != 1 || l[0].Class == PointerLeaf:
		return nil
	case model.IsResult(t) && field.Name() == model.RequeueField:
		return Layout{{Class: RequeueLeaf, Core: true}}
	case model.IsResult(t) && field.Name() == model.DelayField:
		return Layout{{Class: DelayLeaf, Core: true}}
	case model.IsResult(t):
		return Layout{{Class: OtherLeaf, Core: true}}
	case l[0].Class != PlainLeaf:
		return Layout{{Class: l[0].Class, Core: true, Signed: l[0].Signed}}
	}
	return nil
}

// Span returns the leaves that member i has in the tuple or struct t.
func (c *Types) Span(t types.Type, i int) (offset, n int) {
	if len(c.Layout(t)) == 0 {
		return 0, 0
	}
	for j := range i + 1 {
		offset += n
		switch u := t.Underlying().(type) {
		case *types.Tuple:
			n = len(c.Layout(u.At(j).Type()))
		case *types.Struct:
			n = len(c.fieldLayout(t, u.Field(j)))
		}
	}
	return offset, n
}
