package fix

import (
	"context"
	"errors"
	"time"

	"example.com/operator/env"
	ctrl "sigs.k8s.io/controller-runtime"
)

type direct struct{ priority *int }

func (d direct) Reconcile(context.Context, ctrl.Request) (ctrl.Result, error) {
	if err := env.Do(); err != nil {
		return ctrl.Result{RequeueAfter: time.Second}, err // want `beside an error`
	}
	return ctrl.Result{Requeue: true, RequeueAfter: time.Hour, Priority: d.priority}, errors.New("failed") // want `beside an error`
}
