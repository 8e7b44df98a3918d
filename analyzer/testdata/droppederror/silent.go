package droppederror

import (
	"errors"

	"example.com/operator/env"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

var note func(error)

func classified() error {
	if err := create(); err != nil && !apierrors.IsAlreadyExists(err) {
		return err
	}
	return client.IgnoreNotFound(env.Client.Delete(env.Ctx, app))
}

func joined() error {
	err := create()
	return errors.Join(err, env.Client.Status().Update(env.Ctx, app))
}

func handedOn() error {
	if err := create(); err != nil {
		note(err)
	}
	return nil
}

func flagged() (ctrl.Result, error) {
	again := false
	if err := create(); err != nil {
		env.Log.Error(err, "cannot create")
		again = true
	}
	return ctrl.Result{Requeue: again}, nil
}

func triedAgain() (err error) {
	for range 3 {
		if err = create(); err == nil {
			break
		}
	}
	return err
}

func fallsBack() error {
	if err := create(); err != nil {
		return env.Client.Update(env.Ctx, &env.Secret{})
	}
	return nil
}

func secondary() error {
	if err := env.Do(); err != nil {
		if err := env.Client.Update(env.Ctx, app); err != nil {
			env.Log.Error(err, "cannot record the failure")
		}
		return err
	}
	return nil
}

func excused() error {
	// Best effort: the next release deletes it again.
	if err := env.Client.Delete(env.Ctx, app); err != nil {
		env.Log.Error(err, "cannot delete")
	}
	return nil
}

func notKnownToBeStuck() error {
	if err := env.Client.Status().Update(env.Ctx, app); err != nil {
		env.Log.Error(err, "cannot write the status")
	}
	return nil
}

func notFromTheAPI() error {
	if err := env.Do(); err != nil {
		env.Log.Error(err, "cannot do it")
	}
	return nil
}

func replaced() error {
	err := env.Client.Update(env.Ctx, app)
	if apierrors.IsInvalid(err) {
		if deleteErr := env.Client.Delete(env.Ctx, app); deleteErr != nil {
			env.Log.Error(deleteErr, "cannot delete")
		} else {
			err = nil
		}
	}
	return err
}

func excusedInTheLog() error {
	if err := env.Client.Delete(env.Ctx, app); err != nil {
		env.Log.Error(err, "cannot delete (best-effort)")
	}
	return nil
}
