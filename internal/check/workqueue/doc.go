// Package workqueue finds the faults of a client-go worker: a key that it
// does not release, and one that it gives up on.
package workqueue
