// Package callgraph finds the functions that a dynamic call may run: a method
// behind an interface, a function in a field or a table, a returned closure.
//
// It follows the called value backwards, first within its function and then
// through the package. There a field stands for that field of every struct of
// its type, and a slice or map for all its elements. What a dependency puts in
// an interface or hands out is known from its facts.
//
// The analyses under golang.org/x/tools/go/callgraph need the SSA of the whole
// program, which no pass has.
package callgraph
