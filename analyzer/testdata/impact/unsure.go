package impact

import (
	"context"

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
		return ctrl.Result{}, nil // want `^unknown: ListsWatched watches that kind`
	}
	return ctrl.Result{}, env.Do()
}

func (r ListsWatched) setup() { ctrl.NewControllerManagedBy(nil).For(app).Owns(db).Complete(r) }

type ListsUnwatched struct{}

func (ListsUnwatched) Reconcile(ctx context.Context, _ ctrl.Request) (ctrl.Result, error) {
	if err := env.Client.List(ctx, &env.DatabaseList{}); err != nil {
		return ctrl.Result{}, nil // want `^stuck`
	}
	return ctrl.Result{}, env.Do()
}

func (r ListsUnwatched) setup() { ctrl.NewControllerManagedBy(nil).For(app).Complete(r) }
