package conduct

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/effect"
	"github.com/reconcilelint/reconcilelint/internal/finding"
	"github.com/reconcilelint/reconcilelint/internal/model"
)

// A Story is what callers know of a function's conduct. It is plain data.
type Story struct {
	Notes   []Note
	Results map[int]Result // those that say more than "it is made from the arguments"
}

// A Note is one thing that a function does, itself or through its callees.
type Note struct {
	Act    Act
	Object Input      // what it is about; zero if that cannot be told
	Other  Input      // a second object, for the acts that name one
	Key    Key        // by which Object is fetched
	Verb   model.Verb // of the call that needs it
	Change model.Change
	By     string // the function or the field that does it, for a message

	At    finding.Position
	Cause finding.Position // a second place, for the acts that name one
	// Via is the last call on the way to At that leads into another package, if there is one.
	Via finding.Position
}

// An Act is what a Note says.
type Act uint8

const (
	// With these a pass ends, and nothing is queued.

	Waits          Act = iota // it returns before its work, until Object goes through Change; Cause is the test
	Copies                    // it copies from the status of Object into that of Other
	AwaitsOwnWrite            // it makes Change to Object, and returns before its work
	AwaitsConflict            // it returns when a write of Object, at Cause, meets a Conflict

	Repeats // the return at its end asks for a requeue, or may
	Polls   // it asks for a retry while Object is not ready
	Fetches // it gets Object
	// With these the pass is retried for as long as Object is not found. Cause is the return.

	Needs        // it gets or deletes Object, and fails
	PollsMissing // it gets Object, and asks for a requeue
	Holds        // it Needs Object before it Releases Other, at Cause

	Skips    // it gets Object, and is done if that is not found
	Edits    // it makes Change to the metadata of Object, in memory
	Releases // it removes a finalizer from Object
	GivesUp  // it starts by setting a phase that says the work has failed
	Owns     // it gives Object the owner reference Other

	WritesOnce   // each of its writes of Object belongs to a stage, which later passes skip
	WritesAlways // it creates Object, if need be, under no other condition

	// These happen in every pass that gets to its end.

	Stamps   // it puts the time in the status of Object, in memory
	Saves    // it writes the status of Object
	Restamps // it does both; Cause is the write

	Blocks // it waits for the cluster, with no limit
)

// endsQuietly reports whether a later requeue makes up for a.
func (a Act) endsQuietly() bool { return a <= AwaitsConflict }

// A Result is what one result of a function tells.
type Result struct {
	Inputs        []Input
	IfZero, IfSet []Sign
	IsClock       bool // it always holds the current time
}

// IsEmpty reports whether s says nothing.
func (s *Story) IsEmpty() bool { return len(s.Notes)+len(s.Results) == 0 }

// Ownerships returns the owners that s sets through owner references of its own making.
func (s *Story) Ownerships() []effect.Ownership {
	var owns []effect.Ownership
	for _, n := range s.Notes {
		if n.Act == Owns && n.Other.Class != Data && n.Object.Kind != "" {
			owns = append(owns, effect.Ownership{
				Owner: effect.Kind{Name: n.Other.Kind}, Owned: effect.Kind{Name: n.Object.Kind}, Controls: n.Other.Class == ControllerRef, At: n.At,
			})
		}
	}
	return owns
}

// NamesOf returns the kind of the objects whose names alone r is made from, or "".
func (r Result) NamesOf() string {
	kind := ""
	for _, in := range r.Inputs {
		switch {
		case in.Leaf == "Namespace":
		case in.Kind == "" || kind != "" && in.Kind != kind || in.Field != "" && in.Field != "Name":
			return ""
		default:
			kind = in.Kind
		}
	}
	return kind
}

// Include adds what a call that may run other, among others, is known to do.
func (s *Story) Include(other *Story) {
	for _, n := range other.Notes {
		if n.Act.isPossibility() && n.Object.Param+n.Other.Param == 0 {
			n.Key.Params = 0
			s.add(n)
		}
	}
}

// isPossibility reports whether a is still of use when it is not known which function runs.
func (a Act) isPossibility() bool {
	return a == Polls || a == Fetches || a == Releases || a == Owns || a == Blocks
}

// add keeps the first of the notes that differ only in their places, unless each place is a fault of its own.
func (s *Story) add(n Note) {
	const maxNotes = 512
	if len(s.Notes) < maxNotes && !slices.ContainsFunc(s.Notes, func(old Note) bool {
		if n.Act != Blocks {
			old.At = n.At
		}
		old.Cause, old.Via, old.By = n.Cause, n.Via, n.By
		return old == n
	}) {
		s.Notes = append(s.Notes, n)
	}
}
