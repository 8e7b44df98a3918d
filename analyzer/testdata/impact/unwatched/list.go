package unwatched

import (
	"context"

	"example.com/operator/env"
	ctrl "sigs.k8s.io/controller-runtime"
)

type Lists struct{}

func (Lists) Reconcile(ctx context.Context, _ ctrl.Request) (ctrl.Result, error) {
	if err := env.Client.List(ctx, &env.DatabaseList{}); err != nil {
		return ctrl.Result{}, nil // want `^stuck`
	}
	return ctrl.Result{}, env.Do()
}

func (r Lists) setup() { ctrl.NewControllerManagedBy(nil).For(&env.App{}).Complete(r) }
