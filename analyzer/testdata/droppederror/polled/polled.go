package polled

import (
	"context"
	"time"

	"example.com/operator/env"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

func create() error { return env.Client.Create(env.Ctx, &env.Secret{}) }

func steps() error {
	if err := create(); err != nil {
		env.Log.Error(err, "a step has failed")
	}
	create()
	if err := env.Client.Update(env.Ctx, &env.App{}); err != nil { // want `from Client.Update is only logged`
		env.Log.Error(err, "cannot update")
	}
	return nil
}

func pass(context.Context, ctrl.Request) (ctrl.Result, error) {
	if err := steps(); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{RequeueAfter: time.Minute}, env.Do()
}

func setUp() { ctrl.NewControllerManagedBy(nil).For(&env.App{}).Complete(reconcile.Func(pass)) }
