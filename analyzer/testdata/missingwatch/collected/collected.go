package collected

import (
	"context"

	"example.com/operator/env"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

// The Database's controller has an App take two objects with it. The App's reads only one.
func setup() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Complete(reconcile.Func(func(ctx context.Context, _ ctrl.Request) (ctrl.Result, error) { // want `Secret is given an owner of type App`
		return ctrl.Result{}, env.Client.Get(ctx, env.Key, &env.Secret{})
	}))
	ctrl.NewControllerManagedBy(nil).For(&env.Database{}).Complete(reconcile.Func(func(context.Context, ctrl.Request) (ctrl.Result, error) {
		if err := controllerutil.SetOwnerReference(&env.App{}, &env.ConfigMap{}, nil); err != nil {
			return ctrl.Result{}, err
		}
		return ctrl.Result{}, controllerutil.SetOwnerReference(&env.App{}, &env.Secret{}, nil)
	}))
}
