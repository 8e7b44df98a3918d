package passes

import (
	"context"

	"example.com/operator/env"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

func commentedOut() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).
		// Owns(&env.Secret{}).
		Complete(reconcile.Func(func(context.Context, ctrl.Request) (ctrl.Result, error) {
			return done, ctrl.SetControllerReference(app, &env.Secret{}, nil)
		}))
}
