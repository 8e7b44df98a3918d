// Package resync has faulty controllers whose manager resyncs often.
package resync

import (
	"context"
	"time"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/predicate"

	"github.com/reconcilelint/reconcilelint/e2e/cluster/api"
	"github.com/reconcilelint/reconcilelint/e2e/cluster/step"
)

// Cache returns the options of their cache.
func Cache() cache.Options {
	period := 1200 * time.Millisecond // with its jitter, the least that client-go allows
	return cache.Options{SyncPeriod: &period}
}

// Resynced answers a failed write with success.
type Resynced struct{ client.Client }

func (r Resynced) Setup(mgr ctrl.Manager, wrap step.Wrap) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.App{}).Complete(wrap(r))
}

func (r Resynced) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	app := &api.App{}
	if err := r.Get(ctx, req.NamespacedName, app); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := r.Create(ctx, step.Secret(app)); client.IgnoreAlreadyExists(err) != nil {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, step.MarkReady(ctx, r.Client, app)
}

// ResyncDropped does so behind a predicate.
type ResyncDropped struct{ client.Client }

func (r ResyncDropped) Setup(mgr ctrl.Manager, wrap step.Wrap) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.App{}).WithEventFilter(predicate.GenerationChangedPredicate{}).Complete(wrap(r))
}

func (r ResyncDropped) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	app := &api.App{}
	if err := r.Get(ctx, req.NamespacedName, app); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := r.Create(ctx, step.Secret(app)); client.IgnoreAlreadyExists(err) != nil {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, step.MarkReady(ctx, r.Client, app)
}
