package lostrequeue

import (
	"context"
	"math"
	"os"
	"time"

	"example.com/operator/env"
	"example.com/operator/helper"
	ctrl "sigs.k8s.io/controller-runtime"
)

func endsInWork() (ctrl.Result, error) {
	if res, err := helper.Wait(); err != nil { // want `returned only on the error branch`
		return res, err
	}
	return ctrl.Result{}, os.Remove("lock")
}

func endsInAnError(ctx context.Context) (ctrl.Result, error) {
	if res, err := helper.Wait(); err != nil {
		return res, err
	}
	return ctrl.Result{}, ctx.Err()
}

func comparingTimesIsNoWait(deadline time.Time) (ctrl.Result, error) {
	if res, _ := helper.Wait(); !res.IsZero() { // want `is tested, then an empty Result`
		env.Log.Info("waiting", "late", time.Now().After(deadline))
	}
	return ctrl.Result{}, nil
}

func never() ctrl.Result { return ctrl.Result{RequeueAfter: math.MaxInt64} }

func losingNeverIsNoLoss() (ctrl.Result, error) {
	never()
	return ctrl.Result{}, nil
}
