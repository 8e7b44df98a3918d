// Package moment converts none of its times.
package moment

import (
	"time"

	"example.com/operator/env"
	ctrl "sigs.k8s.io/controller-runtime"
)

func drain() (*time.Time, error) {
	if env.Cond() {
		at := time.Now().Add(time.Minute)
		return &at, nil
	}
	return nil, env.Do()
}

func computedInVain() (ctrl.Result, error) {
	at, err := drain() // want `requeue from drain is tested`
	if err != nil {
		return ctrl.Result{}, err
	}
	if at != nil {
		env.Log.Info("draining", "until", at)
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, nil
}

func finished(*env.App) *time.Time {
	if at := time.Now(); env.Cond() {
		return &at
	}
	return nil
}

func inThePast(app *env.App) (ctrl.Result, error) {
	if at := finished(app); at != nil {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, env.Do()
}

func expiry(*env.App) *time.Time {
	if at := time.Now().Add(time.Hour); env.Cond() {
		return &at
	}
	return nil
}

func recorded(app *env.App, expires *time.Time) (ctrl.Result, error) {
	if at := expiry(app); at != nil {
		*expires = *at
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, env.Do()
}
