package domain

import (
	"go/types"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/model"
)

// The label of an error says what a test of it would find.
const (
	SentinelLabel = "var "     // it is, or wraps, this package-level error
	ReasonLabel   = "reason "  // it is an API error with this reason
	TypeLabel     = "type "    // it has this type, and may wrap anything
	ExactLabel    = "exactly " // an interface that is no error holds this type
	FreshLabel    = "new"      // it wraps nothing
)

// Disjoint reports whether no value can have both labels.
func Disjoint(a, b string) bool {
	if a == b || a == "" || b == "" {
		return false
	}
	return a == FreshLabel || b == FreshLabel || !strings.HasPrefix(a, TypeLabel) && !strings.HasPrefix(b, TypeLabel)
}

// Holding returns the value of an interface that holds a t.
func Holding(t types.Type) Value {
	if ptr, ok := types.Unalias(t).(*types.Pointer); ok {
		if named, ok := types.Unalias(ptr.Elem()).(*types.Named); ok && named.TypeArgs() == nil {
			return Value{May: Positive, Is: ExactLabel + "*" + named.String()}
		}
	}
	return PositiveValue // other types have too many spellings to compare by name
}

// LabelOfType returns the label of an error of type t, or "" for an interface.
func LabelOfType(t types.Type) string {
	if types.IsInterface(t) {
		return ""
	}
	return TypeLabel + types.TypeString(t, nil)
}

// LabelOfReason returns the label of an API error with the given reason, or "" if that is.
func LabelOfReason(reason string) string {
	if reason == "" {
		return ""
	}
	return ReasonLabel + reason
}

// TraitsOf returns the traits of an error that has passed a test for label.
func TraitsOf(label string) Traits {
	reason, ok := strings.CutPrefix(label, ReasonLabel)
	switch {
	case !ok:
		return Classified
	case model.MayPass(reason):
		return FromAPI | Classified | Transient
	}
	return FromAPI | Classified
}
