package cache

import (
	"context"

	"example.com/operator/env"
	ctrl "sigs.k8s.io/controller-runtime"
)

func copyPassword(ctx context.Context) error {
	if err := env.Client.Get(ctx, env.Key, &env.Secret{}); err != nil {
		return nil // want `is answered with no error.*\(droppederror\)`
	}
	if err := env.Client.Get(ctx, env.Key, &env.ConfigMap{}); err != nil {
		env.Log.Error(err, "there are no settings")
		return nil
	}
	if err := env.Client.Update(ctx, &env.Secret{}); err != nil {
		return nil // want `is answered with no error.*\(swallowederror\)`
	}
	return env.Do()
}

type LooksUp struct{}

func (LooksUp) Reconcile(ctx context.Context, _ ctrl.Request) (ctrl.Result, error) {
	return ctrl.Result{}, copyPassword(ctx)
}

func (r LooksUp) setup() { ctrl.NewControllerManagedBy(nil).For(&env.App{}).Complete(r) }

type dashboard struct{}

// The manager would stop for an error.
func (dashboard) Start(ctx context.Context) error {
	if err := env.Client.Create(ctx, &env.Secret{}); err != nil {
		return nil
	}
	return env.Do()
}
