package lostrequeue

import (
	"time"

	"example.com/operator/env"
	ctrl "sigs.k8s.io/controller-runtime"
)

func secondOrNothing() ctrl.Result {
	if env.Cond() {
		return ctrl.Result{RequeueAfter: time.Second}
	}
	return ctrl.Result{}
}

func comparedWithItsDelay() ctrl.Result {
	if res := secondOrNothing(); res.RequeueAfter == time.Second {
		return res
	}
	return ctrl.Result{}
}
