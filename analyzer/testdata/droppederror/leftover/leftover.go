package leftover

import (
	"context"

	"example.com/operator/env"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

var app = &env.App{}

func tidy() {
	if err := env.Client.Delete(env.Ctx, &env.Secret{}); err != nil {
		env.Log.Error(err, "cannot delete")
	}
}

func release() {
	if err := env.Client.Delete(env.Ctx, &env.Secret{}); err != nil { // want `is only logged`
		env.Log.Error(err, "cannot delete")
	}
}

func finalize() { release() }

func removeLegacySecret() error {
	if err := env.Client.Delete(env.Ctx, &env.Secret{}); err != nil {
		env.Log.Error(err, "cannot delete")
	}
	return nil
}

func removeSecret() error {
	if err := env.Client.Delete(env.Ctx, &env.Secret{}); err != nil { // want `is only logged`
		env.Log.Error(err, "cannot delete")
	}
	return nil
}

func job() {
	go func() {
		if err := env.Client.Create(env.Ctx, &env.Secret{}); err != nil {
			env.Log.Error(err, "cannot create")
		}
	}()
}

func save() error { return env.Client.Status().Update(env.Ctx, app) }

func tellsOfProgress() error {
	save()
	if err := env.Do(); err != nil {
		return err
	}
	if env.Cond() {
		return nil
	}
	return save()
}

func changedComesFirst() (bool, error) {
	op, err := controllerutil.CreateOrUpdate(env.Ctx, env.Client, &env.Secret{}, nil)
	if op != "unchanged" {
		return true, nil
	}
	return false, err
}

func excusedAboveItsCondition() error {
	// Best effort.
	if env.Cond() {
		if err := env.Client.Update(env.Ctx, app); err != nil {
			env.Log.Error(err, "cannot update")
		}
	}
	return nil
}

func saveQuietly() {
	if err := save(); err != nil {
		env.Log.Error(err, "cannot save")
	}
}

func savesItsFailure() error {
	if err := env.Do(); err != nil {
		saveQuietly()
		return err
	}
	return nil
}

func asksForMore() (again bool, err error) {
	if env.Cond() {
		save()
		return true, nil
	}
	return false, env.Do()
}

func pass(ctx context.Context, _ ctrl.Request) (ctrl.Result, error) {
	_ = []any{removeLegacySecret, removeSecret, job, tellsOfProgress, changedComesFirst, excusedAboveItsCondition, savesItsFailure, asksForMore}
	if env.Cond() {
		finalize()
		controllerutil.RemoveFinalizer(app, "example.com/release")
		return ctrl.Result{}, env.Client.Update(ctx, app)
	}
	tidy()
	return ctrl.Result{}, nil
}

func setUp() { ctrl.NewControllerManagedBy(nil).For(app).Complete(reconcile.Func(pass)) }
