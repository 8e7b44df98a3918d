package filter

import "strings"

// A value is what is known of a register or a variable. Of the zero value nothing is.
type value struct {
	cond *Expr // of a bool

	object object // what it is, or is computed from
	field  string // the field of the object, or of its metadata, that it comes from
	steps  string // how it is computed from that; the same steps give the same value
}

type object uint8

const (
	noObject object = iota
	anEvent
	oldObject
	newObject
)

func holds(e Expr) value { return value{cond: &e} }

func (v value) expr() Expr {
	if v.cond == nil {
		return Always(Maybe)
	}
	return *v.cond
}

func (v value) isWhole() bool { return v.object >= oldObject && v.field == "" && v.steps == "" }

// deleting returns whether v is not nil, if it is a field that only an object which is being deleted has.
func (v value) deleting() (Expr, bool) {
	return Expr{Op: opDeleting, Name: map[object]string{oldObject: "old"}[v.object]},
		v.steps == "" && (v.field == "DeletionTimestamp" || v.field == "DeletionGracePeriodSeconds")
}

// copied are the steps of a deep copy, which the code may go on to edit.
const copied = "/DeepCopy"

func (v value) isCopy() bool { return v.object >= oldObject && v.field == "" && v.steps == copied }

// then returns v after one more step of computation.
func (v value) then(step string) value {
	if v.object < oldObject {
		return value{}
	}
	return value{object: v.object, field: v.field, steps: v.steps + "/" + step}
}

// selecting returns the named field of v.
func (v value) selecting(name string) value {
	switch {
	case v.object == anEvent && name == "ObjectOld", v.object == anEvent && name == "MetaOld":
		return value{object: oldObject}
	case v.object == anEvent && (strings.HasPrefix(name, "Object") || strings.HasPrefix(name, "Meta")):
		return value{object: newObject}
	case v.isWhole(), v.field == "ObjectMeta" && v.steps == "":
		return value{object: v.object, field: name}
	}
	return v.then(name)
}

// differ returns whether a and b are unequal.
func differ(a, b value) Expr {
	switch {
	case a.object < oldObject || b.object < oldObject || a.field != b.field || a.steps != b.steps:
		return Always(Maybe)
	case a.object == b.object && strings.Contains(a.steps, copied):
		return Always(Maybe)
	case a.object == b.object:
		return Expr{Op: opSelfDiffers, Name: a.field}
	case a.steps == "":
		return Expr{Op: opDiffers, Name: a.field}
	}
	return Expr{Op: opPartDiffers, Name: a.field}
}
