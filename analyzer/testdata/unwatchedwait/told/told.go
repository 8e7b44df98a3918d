package told

import (
	"context"

	"example.com/operator/env"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

// The Database's controller wakes the App's by a write.
func setup() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
		db := &env.Database{}
		if err := env.Client.Get(ctx, req.NamespacedName, db); err != nil {
			return ctrl.Result{}, err
		}
		if !db.Status.Ready {
			return ctrl.Result{}, nil
		}
		return ctrl.Result{}, env.Client.Create(ctx, &env.Secret{})
	}))
	ctrl.NewControllerManagedBy(nil).For(&env.Database{}).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
		if err := env.Client.List(ctx, &env.AppList{}); err != nil {
			return ctrl.Result{}, err
		}
		return ctrl.Result{}, env.Client.Status().Update(ctx, &env.App{})
	}))
}
