package rules

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/reconcilelint/reconcilelint/e2e/cluster/api"
	"github.com/reconcilelint/reconcilelint/e2e/cluster/step"
)

// Waits waits for the status of a Database.
type Waits struct{ Base }

func (r *Waits) Setup(mgr ctrl.Manager, wrap step.Wrap) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.App{}).Complete(wrap(r))
}

func (r *Waits) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	app := &api.App{}
	if err := r.Get(ctx, req.NamespacedName, app); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	db := &api.Database{}
	if err := r.Get(ctx, req.NamespacedName, db); err != nil {
		return ctrl.Result{}, err
	}
	if !db.Status.Ready {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, step.MarkReady(ctx, r, app)
}

type WaitsMended struct{ Waits }

func (r *WaitsMended) Setup(mgr ctrl.Manager, wrap step.Wrap) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.App{}).
		Watches(&api.Database{}, &handler.EnqueueRequestForObject{}).
		Complete(wrap(r))
}

// Misses waits for a Database that its spec names.
type Misses struct{ Base }

func (r *Misses) Setup(mgr ctrl.Manager, wrap step.Wrap) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.App{}).Complete(wrap(r))
}

func (r *Misses) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	app := &api.App{}
	if err := r.Get(ctx, req.NamespacedName, app); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := r.Get(ctx, client.ObjectKey{Namespace: app.Namespace, Name: app.Spec.Database}, &api.Database{}); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	return ctrl.Result{}, step.MarkReady(ctx, r, app)
}

type MissesMended struct{ Misses }

func (r *MissesMended) Setup(mgr ctrl.Manager, wrap step.Wrap) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.App{}).
		Watches(&api.Database{}, handler.EnqueueRequestsFromMapFunc(func(ctx context.Context, _ client.Object) (keys []reconcile.Request) {
			var all api.AppList
			_ = mgr.GetClient().List(ctx, &all)
			for _, o := range all.Items {
				keys = append(keys, reconcile.Request{NamespacedName: client.ObjectKey{Namespace: o.Namespace, Name: o.Name}})
			}
			return keys
		})).
		Complete(wrap(r))
}

// Pauses waits while a Database is paused.
type Pauses struct{ Base }

func (r *Pauses) Setup(mgr ctrl.Manager, wrap step.Wrap) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.App{}).Complete(wrap(r))
}

func (r *Pauses) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	app := &api.App{}
	if err := r.Get(ctx, req.NamespacedName, app); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	db := &api.Database{}
	if err := r.Get(ctx, req.NamespacedName, db); err != nil {
		return ctrl.Result{}, err
	}
	if db.Spec.Paused {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, step.MarkReady(ctx, r, app)
}

type PausesMended struct{ Pauses }

func (r *PausesMended) Setup(mgr ctrl.Manager, wrap step.Wrap) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.App{}).
		Watches(&api.Database{}, &handler.EnqueueRequestForObject{}).
		Complete(wrap(r))
}

// Copies mirrors the status of a Database.
type Copies struct{ Base }

func (r *Copies) Setup(mgr ctrl.Manager, wrap step.Wrap) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.App{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).Complete(wrap(r))
}

func (r *Copies) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	app := &api.App{}
	if err := r.Get(ctx, req.NamespacedName, app); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	db := &api.Database{}
	if err := r.Get(ctx, req.NamespacedName, db); err != nil {
		return ctrl.Result{}, err
	}
	app.Status.Ready = db.Status.Ready
	return ctrl.Result{}, r.Status().Update(ctx, app)
}

type CopiesMended struct{ Copies }

func (r *CopiesMended) Setup(mgr ctrl.Manager, wrap step.Wrap) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.App{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).
		Watches(&api.Database{}, &handler.EnqueueRequestForObject{}).
		Complete(wrap(r))
}
