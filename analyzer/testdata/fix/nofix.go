package fix

import (
	"context"
	"errors"
	"time"

	"example.com/operator/env"
	ctrl "sigs.k8s.io/controller-runtime"
)

var jitter func() time.Duration

type unsafeToFix struct{}

func (unsafeToFix) Reconcile(context.Context, ctrl.Request) (ctrl.Result, error) {
	delay := jitter()
	if env.Cond() {
		return ctrl.Result{RequeueAfter: delay}, errors.New("last use of a variable") // want `beside an error`
	}
	if env.Cond() {
		return ctrl.Result{RequeueAfter: jitter()}, errors.New("side effect") // want `beside an error`
	}
	err := env.Do()
	if err != nil {
		env.Log.Error(err, "nil on another path")
	}
	return ctrl.Result{Requeue: true}, err // want `beside an error`
}

type seenOnExit struct{}

func (seenOnExit) Reconcile(context.Context, ctrl.Request) (res ctrl.Result, err error) {
	defer func() { env.Log.Info("done", "result", res) }()
	return ctrl.Result{Requeue: true}, errors.New("failed") // want `beside an error`
}

func Helper() (ctrl.Result, error) {
	return ctrl.Result{Requeue: true}, errors.New("a caller may look") // want `beside an error`
}
