// Package reconcile stands in for controller-runtime's package of that name,
// so that the linter need not load Kubernetes for each batch of programs.
package reconcile

import (
	"context"
	"time"
)

// A Result says whether, and when, to reconcile again.
type Result struct {
	Requeue      bool
	RequeueAfter time.Duration
	Priority     *int
}

// IsZero reports whether r is nil or empty.
func (r *Result) IsZero() bool {
	if r == nil {
		return true
	}
	return *r == Result{}
}

// A Request names the object to reconcile.
type Request struct{ Namespace, Name string }

// A Reconciler is what a controller calls.
type Reconciler interface {
	Reconcile(context.Context, Request) (Result, error)
}

// TerminalError marks an error as not worth a retry.
func TerminalError(wrapped error) error { return &terminalError{wrapped} }

type terminalError struct{ wrapped error }

func (e *terminalError) Error() string { return "terminal error" }
func (e *terminalError) Unwrap() error { return e.wrapped }
