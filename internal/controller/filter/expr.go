package filter

import (
	"reflect"

	"github.com/reconcilelint/reconcilelint/internal/model"
)

// An Answer says whether an event passes.
type Answer uint8

const (
	Yes   Answer = iota
	Maybe        // it depends on the object, or on code that cannot be read
	No
)

// An Expr is a condition on an event. The zero Expr always holds.
type Expr struct {
	Op   op
	Name string
	Args []Expr
}

type op uint8

const (
	opYes op = iota
	opMaybe
	opNo
	opIf          // Args are the condition and the two arms
	opEvent       // the event is a Name, as by model.EventOf
	opKind        // the object is a Name
	opDiffers     // the field Name has changed; "" is the whole object
	opPartDiffers // something inside that field has
	opDeleting    // the object has a deletionTimestamp; Name is "old" for its old state
	opSelfDiffers // a field of one state differs from itself, which never holds
)

// Always returns the Expr that gives a for any event.
func Always(a Answer) Expr { return Expr{Op: op(a)} }

// If returns the Expr that is then where cond holds, and elsewhere otherwise.
func If(cond, then, otherwise Expr) Expr {
	switch {
	case cond.Op == opYes, reflect.DeepEqual(then, otherwise):
		return then
	case cond.Op == opNo:
		return otherwise
	}
	return Expr{Op: opIf, Args: []Expr{cond, then, otherwise}}
}

// And returns the Expr that holds where both do.
func And(a, b Expr) Expr { return If(a, b, Always(No)) }

// Or returns the Expr that holds where one does.
func Or(a, b Expr) Expr { return If(a, Always(Yes), b) }

// Not returns the Expr that holds where a does not.
func Not(a Expr) Expr { return If(a, Always(No), Always(Yes)) }

// Either returns the Expr that is one of the two.
func Either(a, b Expr) Expr { return If(Always(Maybe), a, b) }

// ByEvent returns the Expr that is f("Create"), f("Update") or f("Delete").
func ByEvent(f func(event string) Expr) Expr {
	return If(Expr{Op: opEvent, Name: "Update"}, f("Update"), If(Expr{Op: opEvent, Name: "Create"}, f("Create"), f("Delete")))
}

// Changed returns the Expr that drops the updates which leave a field as it was.
func Changed(field string) Expr {
	return If(Expr{Op: opEvent, Name: "Update"}, Expr{Op: opDiffers, Name: field}, Always(Yes))
}

// Passes says whether e holds when an object of kind, which is not being deleted, goes through c and nothing else.
func (e Expr) Passes(kind string, c model.Change) Answer {
	switch e.Op {
	case opIf:
		switch cond, then, otherwise := e.Args[0], e.Args[1], e.Args[2]; cond.Passes(kind, c) {
		case Yes:
			return then.Passes(kind, c)
		case No:
			return otherwise.Passes(kind, c)
		default:
			if a := then.Passes(kind, c); a == otherwise.Passes(kind, c) {
				return a
			}
			return Maybe
		}
	case opEvent:
		return answer(e.Name == eventOf(c))
	case opKind:
		return answer(e.Name == kind)
	case opDiffers:
		return differs(e.Name, kind, c)
	case opDeleting:
		if c == model.Deleted {
			return Maybe
		}
		return answer(c == model.DeletionStarted && e.Name == "")
	case opSelfDiffers:
		return No
	case opPartDiffers:
		return max(differs(e.Name, kind, c), Maybe)
	}
	return Answer(e.Op)
}

func answer(yes bool) Answer {
	if yes {
		return Yes
	}
	return No
}

func eventOf(c model.Change) string {
	switch c {
	case model.Created:
		return "Create"
	case model.Deleted:
		return "Delete"
	}
	return "Update"
}

func differs(field, kind string, c model.Change) Answer {
	switch field {
	case "", "ObjectMeta", "ResourceVersion":
		return answer(c != model.Resynced)
	case "Generation":
		return answer(model.BumpsGeneration(kind, c))
	}
	by, ok := model.ChangeOf(field)
	if ok && by == c && c == model.SpecChanged && field != "Spec" && field != "Data" {
		return Maybe // such as OwnerReferences, or a Secret's Type
	}
	return answer(ok && by == c)
}
