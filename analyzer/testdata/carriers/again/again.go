package again

import (
	"context"
	"time"

	"example.com/operator/env"
	ctrl "sigs.k8s.io/controller-runtime"
)

type R struct{}

var deadline time.Time

func expiry(_ *env.App, now time.Time) (bool, time.Duration) {
	if !now.Before(deadline) {
		return true, 0
	}
	return false, max(deadline.Sub(now), time.Second)
}

func (R) Reconcile(context.Context, ctrl.Request) (ctrl.Result, error) {
	var result ctrl.Result
	if expired, _ := expiry(nil, time.Now()); expired {
		env.Log.Info("expired")
	} else {
		_, left := expiry(nil, time.Now())
		result.RequeueAfter = left
	}
	return result, nil
}
