package lostrequeue

import (
	"time"

	"example.com/operator/env"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	ctrl "sigs.k8s.io/controller-runtime"
)

func mayWait() ctrl.Result {
	if env.Cond() {
		return ctrl.Result{RequeueAfter: time.Minute}
	}
	return ctrl.Result{}
}

func releaseApp() error {
	app := new(env.App)
	if err := env.Client.Get(env.Ctx, env.Key, app); err != nil {
		return err
	}
	return env.Client.Update(env.Ctx, app)
}

func goneInHelper() (ctrl.Result, error) {
	res := mayWait()
	if err := releaseApp(); apierrors.IsNotFound(err) {
		return ctrl.Result{}, nil
	} else if err != nil {
		return ctrl.Result{}, err
	}
	return res, nil
}

func anotherIsMissing() (ctrl.Result, error) {
	res := mayWait() // want `requeue from mayWait`
	if err := env.Client.Get(env.Ctx, env.Key, new(env.Secret)); apierrors.IsNotFound(err) {
		return ctrl.Result{}, nil
	} else if err != nil {
		return ctrl.Result{}, err
	}
	return res, nil
}
