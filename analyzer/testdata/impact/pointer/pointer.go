package pointer

import (
	"context"
	"time"

	"example.com/operator/env"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
)

func addressOf[T any](v T) *T { return &v }

func options() cache.Options { return cache.Options{SyncPeriod: addressOf(3 * time.Minute)} }

type R struct{}

func (R) Reconcile(context.Context, ctrl.Request) (ctrl.Result, error) {
	if err := env.Client.Create(env.Ctx, &env.Secret{}); err != nil {
		return ctrl.Result{}, nil // want `^delayed: .* every 3m0s`
	}
	return ctrl.Result{}, env.Do()
}

func (r R) setup() { ctrl.NewControllerManagedBy(nil).For(&env.App{}).Complete(r) }
