// Package trace follows values backwards through a function and its closures,
// without regard to the order of statements.
//
// It expects [ssa.NaiveForm], where every variable is a cell in memory.
package trace
