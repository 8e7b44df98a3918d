package strict

import (
	"time"

	"example.com/operator/env"
	ctrl "sigs.k8s.io/controller-runtime"
)

func after(d time.Duration) ctrl.Result { return ctrl.Result{RequeueAfter: d} }

func keepsADefault() (ctrl.Result, error) {
	soon := after(time.Second) // want `is not returned on every path`
	if env.Cond() {
		return soon, nil
	}
	return ctrl.Result{}, nil
}

// Only importers implement Manager.
type Manager interface {
	Succeed() (ctrl.Result, error)
	Fail(error) (ctrl.Result, error)
}

func answersAgain(m Manager) (res ctrl.Result, err error) {
	defer func() {
		if cause, ok := recover().(error); ok {
			err = cause
		}
		if err != nil {
			res, err = m.Fail(err)
		}
	}()
	res, err = m.Succeed() // want `overwritten by a deferred function`
	return
}
