// Package conduct works out what a function does, as part of a pass, that bears on
// whether the pass ends and whether another follows: what it waits for, which objects
// it cannot do without, and what it stamps or blocks on.
//
// Each function gets a [Story] of such [Note]s. A caller takes over the notes of its callees
// that still hold at the call: a wait, for one, is dropped where the caller goes on to poll.
// So the story of a reconciler is that of a whole pass. Notes accuse nobody: whether one is
// a fault depends on the controller's watches.
package conduct
