package blockedworker

import (
	"context"
	"errors"
	"time"

	"example.com/operator/env"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/util/workqueue"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

var (
	app, db = &env.App{}, &env.Database{}
	done    = ctrl.Result{}
)

func fetch(name string) error { return env.Client.Get(env.Ctx, client.ObjectKey{Name: name}, db) }

func isReady(context.Context) (bool, error) {
	err := fetch("main")
	return db.Status.Ready, err
}

func poll(ctx context.Context) error {
	return wait.PollUntilContextCancel(ctx, time.Second, true, isReady)
}

func sleeps() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
		for {
			if err := fetch("main"); err != nil || db.Status.Ready {
				return done, err
			}
			for range env.Items {
				env.Log.Info("waiting")
			}
			time.Sleep(time.Second) // want `a loop waits for the cluster with no limit, inside a pass of .* \(blockedworker\)`
		}
	}))
}

func selects() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
		for {
			if err := fetch("main"); err != nil || db.Status.Ready {
				return done, err
			}
			select {
			case <-ctx.Done():
				return done, ctx.Err()
			case <-time.After(time.Second): // want `a loop waits`
			}
		}
	}))
}

func polls() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
		return done, wait.PollUntilContextCancel(ctx, time.Second, true, isReady) // want `wait.PollUntilContextCancel waits`
	}))
}

func counts() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
		for range 10 {
			if err := fetch("main"); err != nil || db.Status.Ready {
				return done, err
			}
			time.Sleep(time.Second)
		}
		return done, errors.New("not ready")
	}))
}

func looksAtTheClock() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
		for start := time.Now(); time.Since(start) < time.Minute; time.Sleep(time.Second) {
			if err := fetch("main"); err != nil || db.Status.Ready {
				return done, err
			}
		}
		return done, errors.New("not ready")
	}))
}

func timer() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
		timeout := time.After(time.Minute)
		for {
			if err := fetch("main"); err != nil || db.Status.Ready {
				return done, err
			}
			select {
			case <-timeout:
				return done, errors.New("not ready")
			case <-time.After(time.Second):
			}
		}
	}))
}

func timeout() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
		return done, wait.PollUntilContextTimeout(ctx, time.Second, time.Minute, true, isReady)
	}))
}

func deadlineOfCaller() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
		ctx, cancel := context.WithTimeout(ctx, time.Minute)
		defer cancel()
		return done, poll(ctx)
	}))
}

func goroutine() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
		go poll(ctx)
		return done, nil
	}))
}

type worker struct {
	queue workqueue.RateLimitingInterface
}

func (w *worker) next() {
	key, _ := w.queue.Get()
	defer w.queue.Done(key)
	if err := w.sync(); err != nil {
		w.queue.AddRateLimited(key)
		return
	}
	w.queue.Forget(key)
}

func (w *worker) sync() error {
	return wait.PollUntilContextCancel(env.Ctx, time.Second, true, isReady) // want `inside a pass of worker`
}

func cacheCatchesUp() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
		if err := env.Client.Create(ctx, db); err != nil {
			return done, err
		}
		for apierrors.IsNotFound(fetch("main")) { // want `falls through`
			time.Sleep(time.Second)
		}
		return done, nil
	}))
}

func throttledPages() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
		for {
			if err := fetch("page"); err != nil {
				return done, err
			}
			for range env.Items {
				time.Sleep(time.Millisecond)
			}
			if db.Status.Phase == "" {
				return done, nil
			}
		}
	}))
}

func retriesAConflict() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
		return done, wait.PollUntilContextCancel(ctx, time.Second, true, func(ctx context.Context) (bool, error) {
			err := env.Client.Update(ctx, app)
			if apierrors.IsConflict(err) {
				return false, nil
			}
			return true, err
		})
	}))
}

func tickerAsTimeout() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
		timeout := time.NewTicker(time.Minute)
		for {
			select {
			case <-timeout.C:
				return done, errors.New("too slow")
			default:
				time.Sleep(time.Second)
				if err := fetch("main"); err != nil || db.Status.Ready {
					return done, err
				}
			}
		}
	}))
}
