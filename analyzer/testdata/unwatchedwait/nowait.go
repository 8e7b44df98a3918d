package unwatchedwait

import (
	"context"
	"errors"

	"example.com/operator/env"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

func measure(ctx context.Context) error { return env.Client.Get(ctx, env.Key, &corev1.Event{}) }

func skipsOnlyAReadOfEvents() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
		if err := fetch("main"); err != nil || !db.Status.Ready {
			return done, err
		}
		return done, measure(ctx)
	}))
}

func returnsForAnotherReason() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
		if err := fetch(app.Spec.Database); err != nil {
			if !apierrors.IsNotFound(err) {
				return done, err
			}
			if env.Cond() {
				return done, errors.New("no database")
			}
		}
		if env.Cond() {
			return done, nil
		}
		return work()
	}))
}
