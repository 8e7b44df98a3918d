package carriers

import (
	"time"

	"example.com/operator/env"
	ctrl "sigs.k8s.io/controller-runtime"
)

// These become a Result where they are used, and no function converts them.

func remaining(app *env.App) time.Duration {
	if app.Status.Ready {
		return 0
	}
	return time.Minute
}

func recheck(app *env.App) (*time.Time, error) {
	if app.Status.Ready {
		return nil, nil
	}
	at := time.Now().Add(time.Minute)
	return &at, nil
}

func recheckToo(app *env.App) (*time.Time, error) { return recheck(app) }

type health int

const (
	well health = iota
	unwell
)

func probe() health {
	if env.Cond() {
		return unwell
	}
	return well
}

func converts(app *env.App) (ctrl.Result, error) {
	if d := remaining(app); d > 0 {
		return ctrl.Result{RequeueAfter: d}, nil
	}
	if at, err := recheck(app); at != nil && err == nil {
		return ctrl.Result{RequeueAfter: time.Until(*at)}, nil
	}
	switch probe() {
	case unwell:
		return ctrl.Result{Requeue: true}, nil
	}
	return ctrl.Result{}, nil
}

func loses(app *env.App) (ctrl.Result, error) {
	if d := remaining(app); d > 0 { // want `requeue from remaining is tested`
		return ctrl.Result{}, nil
	}
	probe()                   // want `Result of probe is discarded`
	_, err := recheckToo(app) // want `Result of recheckToo is discarded`
	return ctrl.Result{}, err
}

func asksAboutThem(app *env.App) (ctrl.Result, error) {
	if remaining(app) > time.Hour {
		return ctrl.Result{}, nil
	}
	if probe() == well {
		app.Status.Ready = true
	}
	return ctrl.Result{}, nil
}

type options struct{ interval time.Duration }

func defaults() options { return options{time.Minute} }

func settingsAreNoRequeue(app *env.App) (ctrl.Result, error) {
	opts := defaults()
	if app.Status.Ready {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{RequeueAfter: opts.interval}, nil
}
