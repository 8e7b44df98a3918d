package reconcile

import (
	"context"
	"time"

	"k8s.io/apimachinery/pkg/types"
)

type Result struct {
	Requeue      bool
	RequeueAfter time.Duration
	Priority     *int
}

func (r *Result) IsZero() bool { return r == nil || *r == Result{} }

type Request struct{ types.NamespacedName }

type TypedFunc[request comparable] func(context.Context, request) (Result, error)

type Func = TypedFunc[Request]

func TerminalError(err error) error { return err }

type Reconciler interface {
	Reconcile(context.Context, Request) (Result, error)
}

func (f TypedFunc[request]) Reconcile(ctx context.Context, req request) (Result, error) {
	return f(ctx, req)
}
