package droppederror

import (
	"context"
	"time"

	"example.com/operator/env"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	ctrl "sigs.k8s.io/controller-runtime"
)

func atEachTick(ctx context.Context, ticks <-chan time.Time) error {
	for {
		select {
		case <-ctx.Done():
			return nil
		case <-ticks:
			if err := env.Client.Update(ctx, app); err != nil {
				env.Log.Error(err, "cannot update")
			}
		}
	}
}

func atTheFirstTick(ctx context.Context, ticks <-chan time.Time) error {
	for {
		select {
		case <-ctx.Done():
			return nil
		case <-ticks:
			if err := env.Client.Update(ctx, app); err != nil { // want `is only logged`
				env.Log.Error(err, "cannot update")
			}
			if env.Cond() {
				return nil
			}
		}
	}
}

func load(ctx context.Context) error { return env.Client.Get(ctx, env.Key, &env.Database{}) }

func getsItAgain(ctx context.Context) error {
	if err := env.Client.Get(ctx, env.Key, &env.Database{}); apierrors.IsNotFound(err) {
		return err
	}
	return load(ctx)
}

func atAnEvent(ctx context.Context, ticks <-chan time.Time, events <-chan *env.App) error {
	for {
		select {
		case <-ctx.Done():
			return nil
		case <-ticks:
			env.Log.Info("alive")
		case app := <-events:
			if err := env.Client.Update(ctx, app); err != nil { // want `is only logged`
				env.Log.Error(err, "cannot update")
			}
		}
	}
}

type Sweeper struct{}

func (Sweeper) sweep(ctx context.Context) error {
	if err := env.Client.Update(ctx, app); err != nil {
		env.Log.Error(err, "cannot update")
	}
	return nil
}

func (r Sweeper) Reconcile(ctx context.Context, _ ctrl.Request) (ctrl.Result, error) {
	go func() {
		for {
			select {
			case <-ctx.Done():
				return
			case <-time.After(time.Minute):
				env.Log.Error(r.sweep(ctx), "swept")
			}
		}
	}()
	return ctrl.Result{}, nil
}

func (r Sweeper) setup() { ctrl.NewControllerManagedBy(nil).For(app).Complete(r) }
