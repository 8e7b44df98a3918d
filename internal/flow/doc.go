// Package flow walks one function and says what it can return, and what
// happens on the way to its requeues, API errors and workqueue keys.
//
// The function must be in [ssa.NaiveForm], where every variable is a cell and
// every assignment a store. The walk runs it on abstract values:
//
//   - A Go value is laid out as a few scalar leaves (layout.go). All that is
//     known of a leaf is a [Value]: chiefly whether it is zero, nil or false.
//   - A path holds the leaves that are still live (path.go). Copies of a leaf
//     share an identity, so that a test of one narrows them all (narrow.go).
//   - A comparison forks the path, and so does a call, once for each outcome in
//     the callee's [Contract] (apply.go). Equal paths merge, which gives a
//     finite graph of states (walk.go).
//   - Each return adds an outcome to the function's own contract (exit.go).
//
// Which requeues are still owed is no part of a state, or n lost requeues would
// make 2^n states. Edges carry marks instead, and owed.go asks of the finished
// graph which requeues reach a return that drops them. Fields and maps are no
// part of it either; guard.go and tally.go reject the paths that they rule out.
//
// The rules read the resulting [Events]; none of them sees the graph.
package flow
