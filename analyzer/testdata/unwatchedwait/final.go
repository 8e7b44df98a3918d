package unwatchedwait

import (
	"context"
	"errors"

	"example.com/operator/env"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

type progress struct{ phase string }

func (p *progress) fail() {
	p.phase = "Failed"
	if env.Cond() {
		env.Log.Info("giving up")
	}
}

func givesUpThroughASetter(p *progress) {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Complete(reconcile.Func(func(context.Context, ctrl.Request) (ctrl.Result, error) {
		if err := fetch(app.Spec.Database); apierrors.IsNotFound(err) {
			p.fail()
			return done, nil
		} else if err != nil {
			return done, err
		}
		return work()
	}))
}

func pollsAndThenGivesUp() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Complete(reconcile.Func(func(context.Context, ctrl.Request) (ctrl.Result, error) {
		if err := fetch("main"); err != nil {
			return done, err
		}
		if db.Status.Phase == "" {
			return done, errors.New("not checked yet")
		}
		if !db.Status.Ready {
			return done, nil
		}
		return work()
	}))
}

func unlock(held *env.Database) error {
	if held.Status.Database == "" {
		return nil
	}
	if err := env.Client.Status().Update(env.Ctx, held); err != nil {
		return err
	}
	held.Status.Database = ""
	return nil
}

func hasNothingToClear() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Complete(reconcile.Func(func(context.Context, ctrl.Request) (ctrl.Result, error) {
		if err := fetch("main"); err != nil {
			return done, err
		}
		return done, unlock(db)
	}))
}

func recordsWhatWentWrong() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Complete(reconcile.Func(func(context.Context, ctrl.Request) (ctrl.Result, error) {
		if app.Status.Phase == "Failed" {
			if err := fetch("main"); err != nil {
				return done, err
			}
			app.Status.Database = db.Status.Phase
		}
		return work()
	}))
}

func admits() (bool, error) {
	if app.Spec.Paused {
		return false, nil
	}
	if err := fetch("main"); err != nil {
		return false, err
	}
	if db.Status.Ready {
		return true, nil
	}
	return false, errors.New("not admitted")
}

func failsWhileItWaits() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Complete(reconcile.Func(func(context.Context, ctrl.Request) (ctrl.Result, error) {
		if ok, err := admits(); !ok {
			return done, err
		}
		return work()
	}))
}

var publish func(context.Context) error

// It keeps the status of another kind up to date, and so tests it only for news.
func onlyReports() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Complete(reconcile.Func(func(context.Context, ctrl.Request) (ctrl.Result, error) {
		if err := fetch("main"); err != nil {
			return done, err
		}
		if !db.Status.Ready {
			return done, nil
		}
		if err := publish(env.Ctx); err != nil {
			return done, err
		}
		return done, env.Client.Status().Update(env.Ctx, db)
	}))
}
