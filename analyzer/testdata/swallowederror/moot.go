package swallowederror

import (
	"example.com/operator/env"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	ctrl "sigs.k8s.io/controller-runtime"
)

func retryUnlessGone(err error) (ctrl.Result, error) {
	if apierrors.IsNotFound(err) {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, err
}

func recordAndRetry(err error) (ctrl.Result, error) {
	if updateErr := env.Client.Update(env.Ctx, new(env.App)); updateErr != nil {
		return retryUnlessGone(updateErr)
	}
	return retryUnlessGone(err)
}

func recordAndStop(err error) (ctrl.Result, error) {
	env.Log.Error(err, "cannot create")
	if updateErr := env.Client.Update(env.Ctx, new(env.App)); updateErr != nil {
		return retryUnlessGone(updateErr)
	}
	return ctrl.Result{}, nil
}

func mootOnceTheObjectIsGone() (ctrl.Result, error) {
	if err := env.Client.Create(env.Ctx, new(env.Secret)); err != nil {
		return recordAndRetry(err)
	}
	if err := env.Client.Create(env.Ctx, new(env.Database)); err != nil {
		return recordAndStop(err) // want `API error from Client.Create is answered`
	}
	return ctrl.Result{}, nil
}

func recordInDefer(err *error) {
	updateErr := env.Client.Update(env.Ctx, new(env.App))
	if *err == nil {
		*err = updateErr
	}
}
