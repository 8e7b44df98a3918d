package swallowederror

import (
	"example.com/operator/env"
	ctrl "sigs.k8s.io/controller-runtime"
)

func failsForGood(app *env.App) (ctrl.Result, error) {
	if err := env.Client.Create(env.Ctx, &env.Secret{}); err != nil {
		app.Status.Phase = "Failed"
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, nil
}

func staysPending(app *env.App) (ctrl.Result, error) {
	if err := env.Client.Create(env.Ctx, &env.Secret{}); err != nil {
		app.Status.Phase = "Pending"
		return ctrl.Result{}, nil // want `is answered with no error and no requeue`
	}
	return ctrl.Result{}, nil
}
