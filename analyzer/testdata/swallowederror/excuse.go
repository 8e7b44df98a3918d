package swallowederror

import (
	"example.com/operator/env"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	ctrl "sigs.k8s.io/controller-runtime"
)

func notPropagated() (ctrl.Result, error) {
	if err := env.Client.Update(env.Ctx, &env.App{}); err != nil {
		// Another writer may have won, and we don't want to propagate that.
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, env.Do()
}

func commentOfAnotherBranch() (ctrl.Result, error) {
	if err := env.Client.Update(env.Ctx, &env.App{}); err != nil {
		if apierrors.IsNotFound(err) {
			// It is gone, so don't requeue.
			return ctrl.Result{}, nil
		}
		return ctrl.Result{}, nil // want `answered with no error`
	}
	return ctrl.Result{}, nil
}
