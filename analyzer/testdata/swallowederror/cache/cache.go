package cache

import (
	"context"
	"errors"

	"example.com/operator/env"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
)

func find(ctx context.Context) error {
	if env.Cond() {
		return env.Client.List(ctx, &env.DatabaseList{})
	}
	return env.Client.Get(ctx, env.Key, &env.Database{})
}

type Watched struct{}

func (Watched) Reconcile(ctx context.Context, _ ctrl.Request) (ctrl.Result, error) {
	if err := find(ctx); err != nil {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, env.Do()
}

func (r Watched) setup() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Watches(&env.Database{}, handler.EnqueueRequestsFromMapFunc(nil)).Complete(r)
}

type Unwatched struct{}

func (Unwatched) Reconcile(ctx context.Context, _ ctrl.Request) (ctrl.Result, error) {
	if err := find(ctx); err != nil {
		return ctrl.Result{}, nil // want `is answered with no error and no requeue`
	}
	return ctrl.Result{}, env.Do()
}

func (r Unwatched) setup() { ctrl.NewControllerManagedBy(nil).For(&env.App{}).Complete(r) }

var errNotReady = errors.New("not ready")

func forgive(err error) error {
	if errors.Is(errNotReady, err) {
		return nil
	}
	return err
}

func sentinelFirst() (_ ctrl.Result, err error) {
	defer func() { err = forgive(err) }()
	if err := env.Client.Create(env.Ctx, &env.Secret{}); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, errNotReady
}

type ByItsKey struct{}

func (ByItsKey) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	if err := env.Client.Get(ctx, req.NamespacedName, &env.App{}); err != nil {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, env.Do()
}

func (r ByItsKey) setup() {
	noCreates := predicate.Funcs{CreateFunc: func(event.CreateEvent) bool { return false }}
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).WithEventFilter(noCreates).Complete(r)
}
