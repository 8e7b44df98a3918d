package flagged

import (
	"context"
	"flag"
	"time"

	"example.com/operator/env"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
)

func options() cache.Options {
	period := flag.Duration("sync-period", 30*time.Second, "")
	if flag.Parse(); flag.NArg() > 0 {
		flag.Usage()
	}
	return cache.Options{SyncPeriod: period}
}

type R struct{}

func (R) Reconcile(context.Context, ctrl.Request) (ctrl.Result, error) {
	if err := env.Client.Create(env.Ctx, &env.Secret{}); err != nil {
		return ctrl.Result{}, nil // want `^delayed: .* every 30s`
	}
	return ctrl.Result{}, env.Do()
}

func (r R) setup() { ctrl.NewControllerManagedBy(nil).For(&env.App{}).Complete(r) }
