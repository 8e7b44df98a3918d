package flow

import (
	"slices"
	"strings"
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
	// Named: an error that the code took from a package-level variable, rather than tested to be it.
	Named
	// Joined: an error that wraps several, so that its label rules out no other.
	Joined
	// FromAPI: an API error, or something that shows or describes one.
	FromAPI
	// Classified: a test of the error's kind has succeeded.
	Classified
	// Transient: and that kind may pass.
	Transient

	// The rest mean something only within one walk.

	carries  // part of the requeue that src made
	sibling  // returned beside the requeue that src made
	paired   // a requeue that came beside an error, as part of a callee's pair
	early    // a requeue that was put beside an error not yet known to be non-nil
	handed   // a requeue that a helper put beside the error that it was given
	guessed  // a requeue that an unknown function may or may not make of the error that it was given
	merged   // a requeue that a deferred call folded into the function's Result
	late     // an error that a deferred call added
	dormant  // the error of a helper that cannot fail today
	text     // the text or the reason of an error
	indirect // a helper's verdict on an API error that it kept to itself
	count    // the result of NumRequeues

	lasting    = carries - 1
	identity   = Terminal | Named | Joined // what a wrap keeps, with the label
	provenance = FromAPI | Classified | Transient
)

// A Value is what is known of one scalar.
type Value struct {
	May    Signs
	Traits Traits
	Is     string // the constant that it equals, or the label of an error if it is non-nil
	Not    string // what it is known not to be, sorted and separated by NUL
}

// The label of an error says what a test of it would find.
const (
	sentinelLabel = "var "     // it is, or wraps, this package-level error
	reasonLabel   = "reason "  // it is an API error with this reason
	typeLabel     = "type "    // it has this type, and may wrap anything
	exactLabel    = "exactly " // an interface that is no error holds this type
	freshLabel    = "new"      // it wraps nothing
)

var (
	zero     = Value{May: Zero}
	positive = Value{May: Positive}
)

func (v Value) has(t Traits) bool { return v.Traits&t != 0 }

// Asks reports whether a requeue field with this value asks for a requeue.
func (v Value) Asks() bool { return v.May == Positive || v.has(Presumed) && v.May&Positive != 0 }

// Certain reports whether the code shows an error with this value to be non-nil.
func (v Value) Certain() bool { return v.May == Positive && !v.has(Unproven) }

// Sentinel names the package-level error that v is, or returns "".
func (v Value) Sentinel() string {
	if name, ok := strings.CutPrefix(v.Is, sentinelLabel); ok && v.has(Named) {
		return name
	}
	return ""
}

// unclassified reports whether t are those of an API error of unknown kind.
func (t Traits) unclassified() bool { return t&provenance == FromAPI }

// mayPass reports whether t are those of an API error that can go away by itself.
func (t Traits) mayPass() bool { return t.unclassified() || t&provenance == provenance }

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

// disjoint reports whether no value can have both labels.
func disjoint(a, b string) bool {
	if a == b || a == "" || b == "" {
		return false
	}
	return a == freshLabel || b == freshLabel || !strings.HasPrefix(a, typeLabel) && !strings.HasPrefix(b, typeLabel)
}

// meet narrows v to the values that also fit want, and reports whether there are any.
func (v Value) meet(want Value) (Value, bool) {
	v.May &= want.May
	if want.Is != "" && (v.excludes(want.Is) || disjoint(v.Is, want.Is) && !v.has(Joined)) || v.Is != "" && want.excludes(v.Is) {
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

// joinErrors returns an error that may be either of a and b.
func joinErrors(a, b Value) Value {
	if a.May == Zero && b.May == Zero {
		return zero
	}
	if a.May == Zero {
		a, b = b, a
	}
	if b.May == Zero {
		a.May |= Zero
		a.Traits |= Fallible
		return a
	}
	v := Value{May: a.May | b.May, Traits: (a.Traits|b.Traits)&(Fallible|Unproven|Joined) | a.Traits&b.Traits&Terminal}
	if a.Is == b.Is {
		v.Is, v.Traits = a.Is, v.Traits|a.Traits&b.Traits&Named
	}
	if worse(a.Traits, b.Traits) {
		v.Traits |= a.Traits & provenance
	} else {
		v.Traits |= b.Traits & provenance
	}
	return v
}

// worse reports whether it matters more to retry an error with traits a than one with b.
func worse(a, b Traits) bool {
	return a.unclassified() && !b.unclassified() || a.mayPass() && !b.mayPass() || a&FromAPI > b&FromAPI
}
