package resync

import (
	"context"
	"example.com/operator/env"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"time"
)

func options() cache.Options {
	period := 5 * time.Minute
	return cache.Options{SyncPeriod: &period}
}

type Passed struct{}

func (Passed) Reconcile(context.Context, ctrl.Request) (ctrl.Result, error) {
	if err := env.Client.Create(env.Ctx, &env.Secret{}); err != nil {
		return ctrl.Result{}, nil // want `^delayed: .* every 5m0s`
	}
	return ctrl.Result{}, env.Do()
}

func (r Passed) setup() { ctrl.NewControllerManagedBy(nil).For(&env.App{}).Complete(r) }

type Dropped struct{}

func (Dropped) Reconcile(context.Context, ctrl.Request) (ctrl.Result, error) {
	if err := env.Client.Create(env.Ctx, &env.Secret{}); err != nil {
		return ctrl.Result{}, nil // want `^stuck`
	}
	return ctrl.Result{}, env.Do()
}

func (r Dropped) setup() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).WithEventFilter(predicate.GenerationChangedPredicate{}).Complete(r)
}
