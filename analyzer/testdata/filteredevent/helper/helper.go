package helper

import (
	"context"

	"example.com/operator/env"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

func prepare(app *env.App) error {
	if len(app.Finalizers) == 0 {
		controllerutil.AddFinalizer(app, "example.com/release")
		return env.Client.Update(env.Ctx, app)
	}
	return env.Client.Create(env.Ctx, &env.ConfigMap{})
}

func goesOn() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).WithEventFilter(predicate.GenerationChangedPredicate{}).Complete(reconcile.Func(func(ctx context.Context, _ ctrl.Request) (ctrl.Result, error) {
		if err := prepare(&env.App{}); err != nil {
			return ctrl.Result{}, err
		}
		return ctrl.Result{}, env.Client.Create(ctx, &env.Secret{})
	}))
}

func stops() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).WithEventFilter(predicate.GenerationChangedPredicate{}).Complete(reconcile.Func(func(context.Context, ctrl.Request) (ctrl.Result, error) { // want `returns after it writes`
		return ctrl.Result{}, prepare(&env.App{})
	}))
}
