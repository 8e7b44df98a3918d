// Package interp walks one function on abstract values, and gives the [Graph]
// of the states that it can reach. It knows no rule.
//
//   - A state holds the leaves that are still live (state.go). Copies of a leaf
//     share an identity, so that a test of one narrows them all (narrow.go).
//     That is the only way in which a path is found to be impossible.
//   - A comparison forks the state (compare.go), and so does a call, once for
//     each outcome in the callee's contract (apply.go). Outside APIs act by their
//     role (call.go). Equal states merge, which makes the graph finite (walk.go).
//   - Each requeue, error and key remembers its [Origin]. What happens to it is
//     a [Mark] on an edge, and each return is an [Exit].
//
// The packages under check ask their questions of the finished graph.
package interp
