package impact

import (
	"context"
	"time"

	"example.com/operator/env"
	ctrl "sigs.k8s.io/controller-runtime"
)

func loseRequeue() error {
	_, err := ready() // want `^unknown: whether Configured goes on to ask for another requeue cannot be told`
	return err
}

type Configured struct{ later ctrl.Result }

func (r *Configured) Reconcile(context.Context, ctrl.Request) (ctrl.Result, error) {
	if err := loseRequeue(); err != nil {
		return ctrl.Result{}, err
	}
	return r.later, nil
}

func (r *Configured) setup() { ctrl.NewControllerManagedBy(nil).For(app).Complete(r) }

type ListsWatched struct{}

func (ListsWatched) Reconcile(ctx context.Context, _ ctrl.Request) (ctrl.Result, error) {
	if err := env.Client.List(ctx, &env.DatabaseList{}); err != nil {
		return ctrl.Result{}, nil // the cache is filled, and nothing was to be changed
	}
	return ctrl.Result{}, env.Do()
}

func (r ListsWatched) setup() { ctrl.NewControllerManagedBy(nil).For(app).Owns(db).Complete(r) }

type Ticks struct{}

func sweep() error {
	_, err := ready() // want `^minor: Ticks runs this code from a timer`
	return err
}

func (Ticks) Reconcile(ctx context.Context, _ ctrl.Request) (ctrl.Result, error) {
	go func() {
		for {
			select {
			case <-ctx.Done():
				return
			case <-time.After(time.Minute):
				env.Log.Error(sweep(), "swept")
			}
		}
	}()
	return ctrl.Result{}, nil
}

func (r Ticks) setup() { ctrl.NewControllerManagedBy(nil).For(app).Complete(r) }

func list(ctx context.Context) error {
	if err := env.Client.List(ctx, &env.DatabaseList{}); err != nil {
		return nil // want `^unknown: that kind is watched`
	}
	return env.Client.Delete(ctx, db)
}

type ListsInHelper struct{}

func (ListsInHelper) Reconcile(ctx context.Context, _ ctrl.Request) (ctrl.Result, error) {
	return ctrl.Result{}, list(ctx)
}

func (r ListsInHelper) setup() { ctrl.NewControllerManagedBy(nil).For(app).Owns(db).Complete(r) }

type Machine struct {
	state interface{ Handle() (ctrl.Result, error) }
}

func (m Machine) Reconcile(ctx context.Context, _ ctrl.Request) (ctrl.Result, error) {
	if err := createOrForget(); err != nil {
		return ctrl.Result{}, err
	}
	return m.state.Handle()
}

func createOrForget() error {
	if err := env.Client.Create(env.Ctx, &env.Secret{}); err != nil {
		return nil // want `^unknown: whether Machine goes on`
	}
	return nil
}

func (m Machine) setup() { ctrl.NewControllerManagedBy(nil).For(app).Complete(m) }

type PollsAtItsEnd struct{}

func (PollsAtItsEnd) Reconcile(ctx context.Context, _ ctrl.Request) (ctrl.Result, error) {
	if err := env.Client.Update(ctx, db); err != nil {
		return ctrl.Result{}, nil // want `^stuck: no event is due, and PollsAtItsEnd can end this pass before it gets to its poll`
	}
	return ctrl.Result{RequeueAfter: time.Minute}, nil
}

func (r PollsAtItsEnd) setup() { ctrl.NewControllerManagedBy(nil).For(app).Complete(r) }

type SavesAfterItsState struct{ handle func() ctrl.Result }

func (r SavesAfterItsState) Reconcile(ctx context.Context, _ ctrl.Request) (ctrl.Result, error) {
	res := r.handle()
	if err := env.Client.Update(ctx, db); err != nil { // want `^unknown: whether SavesAfterItsState goes on`
		env.Log.Error(err, "cannot save")
	}
	return res, nil
}

func (r SavesAfterItsState) setup() { ctrl.NewControllerManagedBy(nil).For(app).Complete(r) }
