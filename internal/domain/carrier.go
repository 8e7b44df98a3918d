package domain

import (
	"go/types"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/model"
)

// A Carrier is a type of the operator's own whose values become a Result.
//
// A struct or an enum has one leaf more than its parts, the last: whether it
// asks for a requeue in a way that no field shows. An interface has a tag, and
// then the leaves of what it converts to: see [TagAt].
type Carrier struct {
	In Setting
	// The names of a struct's fields.
	Delays   []string // they become RequeueAfter
	Flags    []string // they ask for a requeue if they are set
	Compared []string // they are of no other interest, but something branches on them
}

// The leaves of an interface that is a carrier.
const (
	TagAt = iota
	RequeueAt
	DelayAt
	ErrorAt
)

// Carriers says what stands for a Result.
type Carriers interface {
	// Carrier returns nil for a type that is none.
	Carrier(*types.TypeName) *Carrier
	// IsDelay reports whether a function's result, a duration or a time, says when to come back.
	IsDelay(*types.Var) bool
}

func (c *Types) carrier(t types.Type) *Carrier {
	if named, ok := types.Unalias(t).(*types.Named); ok && c.carriers != nil {
		return c.carriers.Carrier(named.Obj())
	}
	return nil
}

func (c *Types) carrierLayout(t types.Type, carrier *Carrier) Layout {
	var l Layout
	switch u := t.Underlying().(type) {
	case *types.Interface:
		return Layout{TagAt: {Class: TagLeaf}, RequeueAt: {Class: RequeueLeaf}, DelayAt: {Class: DelayLeaf}, ErrorAt: {Class: ErrorLeaf}}.in(carrier.In)
	case *types.Struct:
		l = c.structLayout(t, u)
	case *types.Basic:
		l = basicLayout(t, u)
		l[0].Class = TagLeaf
	}
	return append(l, Leaf{Class: RequeueLeaf}).in(carrier.In)
}

func (c *Types) carriedField(carrier *Carrier, field *types.Var) Layout {
	l := c.Layout(field.Type())
	switch name := field.Name(); {
	case len(l) == 0:
		return nil
	case slices.Contains(carrier.Delays, name):
		return Layout{{Class: DelayLeaf, Signed: l[0].Signed}}
	case slices.Contains(carrier.Flags, name):
		return Layout{{Class: RequeueLeaf}}
	case l[0].Class == PointerLeaf:
		return nil
	case l.IsCore(), l[0].Class == BoolLeaf, slices.Contains(carrier.Compared, name):
		return slices.Clone(l)
	}
	return nil
}

// resultLayout returns the leaves of a function's result.
func (c *Types) resultLayout(v *types.Var) Layout {
	l := c.Layout(v.Type())
	if c.carriers != nil && (model.IsDuration(v.Type()) || model.IsPointerToTime(v.Type())) && c.carriers.IsDelay(v) {
		return Layout{{Class: DelayLeaf, Signed: l[0].Signed}}.in(InLoose)
	}
	return l
}

// Tag returns the tag of an interface that is a carrier and holds a t, or a pointer to one.
func Tag(t types.Type) Value {
	if name := model.TypeNameOf(t); name != nil && name.Pkg() != nil {
		return Value{May: Positive, Is: ExactLabel + name.Pkg().Path() + "." + name.Name()}
	}
	return PositiveValue
}
