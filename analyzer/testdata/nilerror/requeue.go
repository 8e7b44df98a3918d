package nilerror

import (
	"time"

	"example.com/operator/env"
	"github.com/pkg/errors"
	ctrl "sigs.k8s.io/controller-runtime"
)

func wrappedBesideARequeue() (ctrl.Result, error) {
	err := env.Do()
	if err != nil {
		return ctrl.Result{}, err
	}
	if env.Cond() {
		return ctrl.Result{RequeueAfter: time.Second}, errors.Wrap(err, "not ready")
	}
	if env.Cond() {
		return ctrl.Result{}, errors.Wrap(err, "empty") // want `err is always nil here`
	}
	return ctrl.Result{}, nil
}
