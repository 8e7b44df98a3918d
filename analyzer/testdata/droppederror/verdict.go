package droppederror

import (
	"context"

	"example.com/operator/env"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	ctrl "sigs.k8s.io/controller-runtime"
)

type sweeper struct{}

func (s sweeper) setup() { ctrl.NewControllerManagedBy(nil).For(&env.App{}).Complete(s) }

func (sweeper) Reconcile(context.Context, ctrl.Request) (ctrl.Result, error) {
	defer create()
	create()
	describe()
	everyHour(func() {
		if err := env.Client.Update(env.Ctx, app); err != nil {
			env.Log.Error(err, "cannot refresh")
		}
	})
	return ctrl.Result{Requeue: !allGone()}, nil
}

// Its caller comes back until it says true.
func allGone() bool {
	if err := env.Client.Update(env.Ctx, app); err != nil {
		env.Log.Error(err, "cannot release")
	}
	return false
}

func describe() {
	if err := env.Client.Get(env.Ctx, env.Key, &env.Secret{}); err != nil {
		env.Log.Error(err, "cannot describe")
	}
}

// After a failure the object is empty, so only NotFound takes the first return.
func goneOrGoing() error {
	secret := &env.Secret{}
	err := env.Client.Get(env.Ctx, env.Key, secret)
	if apierrors.IsNotFound(err) || secret.Name != "" {
		return nil
	}
	if err != nil {
		return err
	}
	return create()
}

func advance() (int, error) {
	if err := create(); err != nil {
		return 0, err
	}
	return 1, nil
}

func statusTellsOfError() (int, error) {
	status, err := advance()
	if status+1 != 2 {
		return status, err
	}
	err = env.Do()
	return status, err
}

var everyHour func(func())
