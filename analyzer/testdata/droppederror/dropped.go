package droppederror

import (
	"context"
	"errors"
	"fmt"

	"example.com/operator/env"
	"example.com/operator/helper"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	utilerrors "k8s.io/apimachinery/pkg/util/errors"
	ctrl "sigs.k8s.io/controller-runtime"
)

var app = &env.App{}

func create() error { return env.Client.Create(env.Ctx, &env.Secret{}) }

func logged() (ctrl.Result, error) {
	if err := env.Client.Update(env.Ctx, app); err != nil { // want `API error from Client.Update is only logged, so it is not retried \(droppederror\)`
		env.Log.Error(err, "cannot update")
	}
	return ctrl.Result{}, nil
}

func skipped() error {
	for range env.Items {
		if err := create(); err != nil { // want `from create is only logged`
			env.Log.Info("skipping", "why", err.Error())
			continue
		}
	}
	return nil
}

func discarded() error {
	create() // want `is discarded`
	_ = create()
	return nil
}

func fallsThrough() error {
	if err := env.Client.Get(env.Ctx, env.Key, &env.Secret{}); apierrors.IsNotFound(err) { // want `is tested for one kind, and any other falls through`
		return errors.New("it is missing")
	}
	return nil
}

func overwritten() error {
	err := create() // want `is overwritten before it is returned`
	err = env.Client.Status().Update(env.Ctx, app)
	return err
}

func nextTurn() (err error) {
	for range env.Items {
		err = create() // want `is overwritten by the next turn of the loop`
	}
	return err
}

func inDefer() (err error) {
	defer func() {
		err = env.Client.Status().Update(env.Ctx, app) // want `from create is overwritten by a deferred function`
	}()
	return create()
}

func oneSided() error {
	err := create() // want `is returned on only some paths`
	if env.Cond() {
		return err
	}
	return nil
}

func inverted() error {
	if env.Cond() {
		if err := create(); err == nil { // want `is returned only when it is nil`
			return err
		}
	}
	return nil
}

func anySource() error {
	err := env.Do() // want `^error from env.Do is overwritten`
	err = env.Do()
	return err
}

func createAll() error {
	var errs []error
	for range env.Items {
		if err := create(); err != nil {
			errs = append(errs, fmt.Errorf("create: %w", err))
		}
	}
	return utilerrors.NewAggregate(errs)
}

func gatheredByCallee() error {
	if err := createAll(); err != nil { // want `from createAll is only logged`
		env.Log.Error(err, "cannot create")
	}
	return nil
}

type reconciler struct{}

func (reconciler) Reconcile(context.Context, ctrl.Request) (ctrl.Result, error) {
	if err := env.Client.Status().Update(env.Ctx, app); err != nil { // want `from SubResourceWriter.Update is only logged`
		env.Log.Error(err, "cannot write the status")
	}
	return ctrl.Result{}, errors.Join(skipped(), gatheredByCallee())
}

func setup() error { return ctrl.NewControllerManagedBy(nil).For(&env.App{}).Complete(reconciler{}) }

func shadowed() error {
	if env.Cond() {
		err := env.Do()
		if err != nil {
			return err
		}
		err = env.Do() // want `is stored where nothing reads it`
	}
	return nil
}

func slip() (ctrl.Result, error) {
	if res, err := helper.Wait(); !res.IsZero() || err == nil { // want `is returned only when it is nil`
		return res, err
	}
	return ctrl.Result{}, create()
}
