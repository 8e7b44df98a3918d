// Package plan works out what matters in a function before it is walked.
//
// A [Plan] holds the values that bear on a Result, an error or a branch, the
// instructions that touch them, where each value is live, and all that is known
// of each [Call] whatever the path. Closures that the function calls or defers
// itself, and the bodies of range-over-func loops, are part of its plan.
//
// The function must be in [ssa.NaiveForm], where every variable is a cell and
// every assignment a store.
package plan
