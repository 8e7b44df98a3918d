// Package filter works out which events a predicate lets through.
//
// A predicate is read once, into an [Expr] over the sort of event, the kind
// of the object and the fields in which its old and new state differ. That is
// plain data, so it can be a fact, and be asked later about each kind that it guards.
package filter
