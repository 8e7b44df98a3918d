// Package obligation follows what a function owes to the queue.
//
// What is owed is no part of a state, or n obligations would make 2^n states.
// An edge of the graph marks where each is incurred, and a check follows it from
// there with a little state of its own.
package obligation
