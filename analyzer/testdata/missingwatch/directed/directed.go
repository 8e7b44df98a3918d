package directed

import (
	"context"

	"example.com/operator/env"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

func notReached(app *env.App) error { return ctrl.SetControllerReference(app, &env.Secret{}, nil) }

func setup() {
	//reconcilelint:ignore missingwatch a directive stays valid where only -strict needs it
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
		return ctrl.Result{}, nil
	}))
}
