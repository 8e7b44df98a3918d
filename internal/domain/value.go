package domain

import (
	"encoding/binary"
	"go/constant"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/model"
)

// Signs is a set of the signs that a scalar may have. False, nil and empty
// are Zero; true, non-nil and non-empty are Positive.
type Signs uint8

const (
	Zero Signs = 1 << iota
	Positive
	Negative
)

// Traits are what is known of a scalar besides its sign.
type Traits uint32

const (
	// Presumed: a delay that is no constant, which counts as positive until a test shows otherwise.
	Presumed Traits = 1 << iota
	// Local: a pointer to memory that only its holder can reach.
	Local
	// Fallible: the error of an operation that can also succeed.
	Fallible
	// Unproven: an error that is non-nil on this path, though nothing in the code shows it.
	Unproven
	// Terminal: an error that is not retried.
	Terminal
	// Postpones: an error that asks its framework for a requeue, with no backoff.
	Postpones
	// Succeeds: a terminal error that its framework takes for success.
	Succeeds
	// Fragile: an error that is none of those three once it is wrapped.
	Fragile
	// Named: an error that the code took from a package-level variable, rather than tested to be it.
	Named
	// Joined: an error that wraps several, so that its label rules out no other.
	Joined
	// Aggregated: an error in which only errors.Is can find another, so that it has no reason.
	Aggregated
	// MayBeEmpty: a non-nil collection of errors that may hold none.
	MayBeEmpty
	// JoinedToTerminal: an API error that is not retried, since a terminal error is joined with it.
	JoinedToTerminal
	// FromAPI: an API error, or something that shows or describes one.
	FromAPI
	// Classified: a test of the error's kind has succeeded.
	Classified
	// Transient: and that kind may pass.
	Transient
	// OfOwnKey: the error is from reading the object that the function's request or key names.
	OfOwnKey

	// The rest mean something only within one function.

	// InRequeue: a field of a Result that asks for a requeue, or a pointer to that Result.
	InRequeue
	// BesideRequeue: another result of the call that returned a requeue.
	BesideRequeue
	// ReturnedAsPair: a requeue that the callee returned beside an error.
	ReturnedAsPair
	// ErrNotYetNonNil: a requeue that came beside an error not yet known to be non-nil.
	ErrNotYetNonNil
	// PairedByCallee: a requeue that a helper put beside the error that it was given.
	PairedByCallee
	// FromSignatureOnly: a requeue that an unknown function may or may not make of the error that it was given.
	FromSignatureOnly
	// MergedInDefer: a requeue that a deferred call folded into the function's Result.
	MergedInDefer
	// AddedInDefer: an error that a deferred call added.
	AddedInDefer
	// CannotFailYet: the error of a function that always returns nil today.
	CannotFailYet
	// ErrorText: the text or the reason of an error.
	ErrorText
	// HelperVerdict: a bool that tells of an API error which the helper kept to itself.
	HelperVerdict
	// RetryCount: the result of NumRequeues.
	RetryCount
	// Widened: part of a Result that was joined from several states.
	Widened
)

const (
	// Lasting are the traits that keep their meaning outside the function.
	Lasting = InRequeue - 1
	// Signal are those that tell a framework what to do.
	Signal = Terminal | Postpones | Succeeds | Fragile
	// Findable are those that a test for the kind of an error goes by, along with its label.
	Findable = Signal | Named | Joined | Aggregated
	// Provenance are those that an error passes on to anything made from it.
	Provenance = apiKind | OfOwnKey

	apiKind = FromAPI | Classified | Transient
)

// A Value is what is known of one scalar.
type Value struct {
	May    Signs
	Traits Traits
	Is     string // the constant that it equals, or the label of an error if it is non-nil
	Not    string // what it is known not to be, sorted and separated by NUL
}

// The values of which only the sign is known.
var (
	ZeroValue     = Value{May: Zero}
	PositiveValue = Value{May: Positive}
)

// Has reports whether v has any of the traits t.
func (v Value) Has(t Traits) bool { return v.Traits&t != 0 }

// Asks reports whether a requeue field with this value asks for a requeue.
func (v Value) Asks() bool { return v.May == Positive || v.Has(Presumed) && v.May&Positive != 0 }

// Certain reports whether the code shows an error with this value to be non-nil.
func (v Value) Certain() bool { return v.May == Positive && !v.Has(Unproven) }

// Sentinel names the package-level error that v is, or returns "".
func (v Value) Sentinel() string {
	if name, ok := strings.CutPrefix(v.Is, SentinelLabel); ok && v.Has(Named) {
		return name
	}
	return ""
}

// Wrapped returns the findable traits that an error with t passes on to one that wraps it.
func (t Traits) Wrapped() Traits {
	if t&Fragile != 0 {
		t &^= Signal
	}
	return t & Findable
}

// SignalOf returns the traits of an error that is, or is made by, api.
func SignalOf(api model.API) Traits {
	var t Traits
	switch api.Role {
	case model.MakeTerminal:
		t = Terminal
	case model.MakeRequeue:
		t = Postpones
	case model.MakeEvent:
		t = Terminal | Succeeds
	}
	if api.Fragile {
		t |= Fragile
	}
	return t
}

// Unclassified reports whether t are those of an API error of unknown kind.
func (t Traits) Unclassified() bool { return t&apiKind == FromAPI }

// MayPass reports whether t are those of an API error that can go away by itself.
func (t Traits) MayPass() bool { return t.Unclassified() || t&apiKind == apiKind }

func (v Value) excludes(label string) bool {
	for not := range strings.SplitSeq(v.Not, "\x00") {
		if not == label {
			return true
		}
	}
	return false
}

func (v Value) without(label string) Value {
	if v.Not == "" {
		v.Not = label
	} else if !v.excludes(label) {
		labels := append(strings.Split(v.Not, "\x00"), label)
		slices.Sort(labels)
		v.Not = strings.Join(labels, "\x00")
	}
	return v
}

// Meet narrows v to the values that also fit want, and reports whether there are any.
func (v Value) Meet(want Value) (Value, bool) {
	v.May &= want.May
	if v.Has(Aggregated) && (strings.HasPrefix(want.Is, ReasonLabel) || strings.HasPrefix(want.Is, TypeLabel)) {
		v.May &= Zero
	}
	if want.Is != "" && (v.excludes(want.Is) || Disjoint(v.Is, want.Is) && !v.Has(Joined)) || v.Is != "" && want.excludes(v.Is) {
		v.May &= Zero // a label says nothing of nil
	}
	if v.May == Zero {
		v.Is, v.Not = "", ""
	} else if v.Is == "" && want.Is != "" {
		v.Is, v.Not = want.Is, ""
	} else if v.Is == "" && want.Not != "" {
		for label := range strings.SplitSeq(want.Not, "\x00") {
			v = v.without(label)
		}
	}
	return v, v.May != 0
}

// EitherError returns an error that may be either of a and b.
func EitherError(a, b Value) Value {
	if a.May == Zero && b.May == Zero {
		return ZeroValue
	}
	if a.May == Zero {
		a, b = b, a
	}
	if b.May == Zero {
		a.May |= Zero
		a.Traits |= Fallible
		return a
	}
	v := Value{May: a.May | b.May, Traits: (a.Traits|b.Traits)&(Fallible|Unproven|Joined|MayBeEmpty) | a.Traits&b.Traits&(Signal|Aggregated)}
	if a.Is == b.Is {
		v.Is, v.Traits = a.Is, v.Traits|a.Traits&b.Traits&Named
	}
	switch {
	case Worse(a.Traits, b.Traits):
		v.Traits |= a.Traits & Provenance
	case Worse(b.Traits, a.Traits):
		v.Traits |= b.Traits & Provenance
	default:
		v.Traits |= a.Traits & b.Traits & Provenance
	}
	if a.Has(FromAPI) && b.Has(FromAPI) && a.Traits&OfOwnKey != b.Traits&OfOwnKey {
		v.Traits &^= OfOwnKey
	}
	return v
}

// Worse reports whether it matters more to retry an error with traits a than one with b.
func Worse(a, b Traits) bool {
	return a.Unclassified() && !b.Unclassified() || a.MayPass() && !b.MayPass() || a&FromAPI > b&FromAPI
}

// Covers reports whether v is sure to allow all that w does.
func (v Value) Covers(w Value) bool { return v == w || v == Value{May: v.May | w.May} }

// Union returns the value that is exactly v or w, if there is one.
func (v Value) Union(w Value) (Value, bool) {
	may := v.May | w.May
	switch {
	case w.May == Zero || v.Is == w.Is && v.Not == w.Not && v.Traits == w.Traits:
		v.May = may
		return v, true
	case v.May == Zero:
		w.May = may
		return w, true
	case v.Is != "" && v.Is == w.Not || w.Is != "" && w.Is == v.Not:
		return Value{May: may, Traits: v.Traits & w.Traits}, true
	}
	return v, false
}

// AppendKey appends bytes that are equal only for equal values.
func (v Value) AppendKey(key []byte) []byte {
	key = binary.AppendUvarint(append(key, byte(v.May)), uint64(v.Traits))
	key = append(append(key, v.Is...), 0xff)
	return append(append(key, v.Not...), 0xff)
}

// Constant returns the value that is c.
func Constant(c constant.Value) Value {
	switch c.Kind() {
	case constant.Bool:
		return Truth(constant.BoolVal(c))
	case constant.String:
		if constant.StringVal(c) == "" {
			return ZeroValue
		}
		return Value{May: Positive, Is: c.ExactString()}
	}
	switch constant.Sign(c) {
	case 1:
		return Value{May: Positive, Is: c.ExactString()}
	case -1:
		return Value{May: Negative, Is: c.ExactString()}
	}
	return ZeroValue
}

// Truth returns the value that is b.
func Truth(b bool) Value {
	if b {
		return PositiveValue
	}
	return ZeroValue
}
