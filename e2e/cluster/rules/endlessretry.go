package rules

import (
	"context"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/predicate"

	"github.com/reconcilelint/reconcilelint/e2e/cluster/api"
	"github.com/reconcilelint/reconcilelint/e2e/cluster/step"
)

// Retries returns NotFound of its own object.
type Retries struct{ Base }

func (r *Retries) Setup(mgr ctrl.Manager, wrap step.Wrap) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.App{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).Complete(wrap(r))
}

func (r *Retries) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	app := &api.App{}
	if err := r.Get(ctx, req.NamespacedName, app); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, step.MarkReady(ctx, r, app)
}

type RetriesMended struct{ Base }

func (r *RetriesMended) Setup(mgr ctrl.Manager, wrap step.Wrap) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.App{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).Complete(wrap(r))
}

func (r *RetriesMended) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	app := &api.App{}
	if err := r.Get(ctx, req.NamespacedName, app); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	return ctrl.Result{}, step.MarkReady(ctx, r, app)
}

// Lingers asks for a requeue when its own object is gone.
type Lingers struct{ Base }

func (r *Lingers) Setup(mgr ctrl.Manager, wrap step.Wrap) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.App{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).Complete(wrap(r))
}

func (r *Lingers) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	app := &api.App{}
	if err := r.Get(ctx, req.NamespacedName, app); err != nil {
		return ctrl.Result{RequeueAfter: time.Millisecond}, nil
	}
	return ctrl.Result{}, step.MarkReady(ctx, r, app)
}

type LingersMended struct{ Base }

func (r *LingersMended) Setup(mgr ctrl.Manager, wrap step.Wrap) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.App{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).Complete(wrap(r))
}

func (r *LingersMended) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	app := &api.App{}
	if err := r.Get(ctx, req.NamespacedName, app); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	return ctrl.Result{}, step.MarkReady(ctx, r, app)
}

// Holds cannot finish a deletion without its Database.
type Holds struct{ Base }

func (r *Holds) Setup(mgr ctrl.Manager, wrap step.Wrap) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.App{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).Complete(wrap(r))
}

func (r *Holds) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	app := &api.App{}
	if err := r.Get(ctx, req.NamespacedName, app); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if app.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, step.MarkReady(ctx, r, app)
	}
	db := &api.Database{ObjectMeta: metav1.ObjectMeta{Namespace: app.Namespace, Name: app.Spec.Database}}
	if err := r.Delete(ctx, db); err != nil {
		return ctrl.Result{}, err
	}
	controllerutil.RemoveFinalizer(app, "example.com/app")
	return ctrl.Result{}, r.Update(ctx, app)
}

type HoldsMended struct{ Base }

func (r *HoldsMended) Setup(mgr ctrl.Manager, wrap step.Wrap) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.App{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).Complete(wrap(r))
}

func (r *HoldsMended) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	app := &api.App{}
	if err := r.Get(ctx, req.NamespacedName, app); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if app.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, step.MarkReady(ctx, r, app)
	}
	db := &api.Database{ObjectMeta: metav1.ObjectMeta{Namespace: app.Namespace, Name: app.Spec.Database}}
	if err := r.Delete(ctx, db); client.IgnoreNotFound(err) != nil {
		return ctrl.Result{}, err
	}
	controllerutil.RemoveFinalizer(app, "example.com/app")
	return ctrl.Result{}, r.Update(ctx, app)
}
