package other

import (
	"context"

	"example.com/operator/env"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

// The Database's controller makes a Secret for an App.
func setup() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Complete(reconcile.Func(func(context.Context, ctrl.Request) (ctrl.Result, error) { // want `Secret is given an owner of type App`
		return ctrl.Result{}, env.Client.Update(env.Ctx, &env.App{})
	}))
	ctrl.NewControllerManagedBy(nil).For(&env.Database{}).Complete(reconcile.Func(func(context.Context, ctrl.Request) (ctrl.Result, error) {
		return ctrl.Result{}, ctrl.SetControllerReference(&env.App{}, &env.Secret{}, nil)
	}))
}
