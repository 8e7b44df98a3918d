package cache

import (
	"context"

	"example.com/operator/env"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

type AnyKind struct{ fresh func() client.Object }

func (r AnyKind) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	if err := env.Client.Get(ctx, req.NamespacedName, r.fresh()); err != nil {
		return ctrl.Result{}, nil
	}
	if err := env.Client.Get(ctx, env.Key, r.fresh()); err != nil {
		return ctrl.Result{}, nil // want `is answered with no error`
	}
	return ctrl.Result{}, env.Do()
}

func listsTheCache(ctx context.Context, informers cache.Cache, either client.Reader) (ctrl.Result, error) {
	if err := informers.List(ctx, &env.AppList{}); err != nil {
		return ctrl.Result{}, nil
	}
	if err := either.List(ctx, &env.AppList{}); err != nil {
		return ctrl.Result{}, nil // want `is answered with no error`
	}
	return ctrl.Result{}, env.Do()
}
