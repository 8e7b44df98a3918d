// Package effect works out what a function may do, on any path and through
// any helper: which objects it reads, writes and gives an owner, what it
// does to a workqueue, and what it changes through its parameters.
package effect
