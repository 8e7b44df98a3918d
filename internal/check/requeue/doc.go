// Package requeue finds the requeues that never reach the queue: those that a
// function drops, and those that it returns beside an error.
package requeue
