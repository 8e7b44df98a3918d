package putoff

import (
	"time"

	"example.com/operator/env"
	ctrl "sigs.k8s.io/controller-runtime"
)

type again struct {
	wait  time.Duration
	err   error
	later bool
}

func (a *again) out() (ctrl.Result, error) {
	if a.err != nil {
		return ctrl.Result{}, a.err
	}
	return ctrl.Result{RequeueAfter: a.wait}, nil
}

func run(string) *again {
	if env.Cond() {
		return &again{wait: time.Second, later: true}
	}
	if env.Cond() {
		return &again{wait: time.Second}
	}
	return nil
}

func runsItAgain() (ctrl.Result, error) {
	if a := run("pods"); a != nil && !a.later {
		return a.out()
	}
	for _, step := range env.Items {
		if a := run(step); a != nil {
			return a.out()
		}
	}
	return ctrl.Result{}, nil
}

func runsItOnce() (ctrl.Result, error) {
	if a := run("pods"); a != nil && !a.later { // want `requeue from run is tested`
		return a.out()
	}
	return ctrl.Result{}, nil
}

func removeLegacyPods() *again {
	if err := env.Client.Delete(env.Ctx, &env.Secret{}); err != nil {
		return &again{err: err}
	}
	return nil
}

func removePods() *again { return removeLegacyPods() }

func leavesSome() (ctrl.Result, error) {
	removeLegacyPods()
	removePods() // want `Result of removePods is discarded`
	return ctrl.Result{}, nil
}
