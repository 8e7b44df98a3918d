package rules

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/predicate"

	"github.com/reconcilelint/reconcilelint/e2e/cluster/api"
	"github.com/reconcilelint/reconcilelint/e2e/cluster/step"
)

// Filters waits for a status that its shared filter hides.
type Filters struct{ Waits }

func (r *Filters) Setup(mgr ctrl.Manager, wrap step.Wrap) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.App{}).
		Watches(&api.Database{}, &handler.EnqueueRequestForObject{}).
		WithEventFilter(predicate.GenerationChangedPredicate{}).
		Complete(wrap(r))
}

type FiltersMended struct{ Filters }

func (r *FiltersMended) Setup(mgr ctrl.Manager, wrap step.Wrap) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.App{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).
		Watches(&api.Database{}, &handler.EnqueueRequestForObject{}).
		Complete(wrap(r))
}

var readied = predicate.Funcs{UpdateFunc: func(e event.UpdateEvent) bool {
	return e.ObjectOld.(*api.Database).Status.Ready != e.ObjectNew.(*api.Database).Status.Ready
}}

// Contradicts asks for the changes that its shared filter drops.
type Contradicts struct{ Base }

func (r *Contradicts) Setup(mgr ctrl.Manager, wrap step.Wrap) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.App{}).
		Watches(&api.Database{}, &handler.EnqueueRequestForObject{}, builder.WithPredicates(readied)).
		WithEventFilter(predicate.GenerationChangedPredicate{}).
		Complete(wrap(r))
}

func (r *Contradicts) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	app := &api.App{}
	if err := r.Get(ctx, req.NamespacedName, app); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	db := &api.Database{}
	if err := r.Get(ctx, req.NamespacedName, db); err != nil {
		return ctrl.Result{}, err
	}
	if db.Status.Ready {
		app.Status.Ready = true
	}
	return ctrl.Result{}, r.Status().Update(ctx, app)
}

type ContradictsMended struct{ Contradicts }

func (r *ContradictsMended) Setup(mgr ctrl.Manager, wrap step.Wrap) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.App{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).
		Watches(&api.Database{}, &handler.EnqueueRequestForObject{}, builder.WithPredicates(readied)).
		Complete(wrap(r))
}

// Counts expects a Secret to have a generation.
type Counts struct{ Base }

func (r *Counts) Setup(mgr ctrl.Manager, wrap step.Wrap) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.App{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).
		Watches(&corev1.Secret{}, &handler.EnqueueRequestForObject{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).
		Complete(wrap(r))
}

func (r *Counts) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	app := &api.App{}
	if err := r.Get(ctx, req.NamespacedName, app); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	secret := &corev1.Secret{}
	if err := r.Get(ctx, req.NamespacedName, secret); err != nil {
		return ctrl.Result{}, err
	}
	app.Status.Ready = len(secret.Data) > 0
	return ctrl.Result{}, r.Status().Update(ctx, app)
}

type CountsMended struct{ Counts }

func (r *CountsMended) Setup(mgr ctrl.Manager, wrap step.Wrap) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.App{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).
		Watches(&corev1.Secret{}, &handler.EnqueueRequestForObject{}, builder.WithPredicates(predicate.ResourceVersionChangedPredicate{})).
		Complete(wrap(r))
}

// Finalizes expects an event for its own finalizer.
type Finalizes struct{ Base }

func (r *Finalizes) Setup(mgr ctrl.Manager, wrap step.Wrap) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.App{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).Complete(wrap(r))
}

func (r *Finalizes) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	app := &api.App{}
	if err := r.Get(ctx, req.NamespacedName, app); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if controllerutil.AddFinalizer(app, "example.com/app") {
		return ctrl.Result{}, r.Update(ctx, app)
	}
	return ctrl.Result{}, step.MarkReady(ctx, r, app)
}

type FinalizesMended struct{ Base }

func (r *FinalizesMended) Setup(mgr ctrl.Manager, wrap step.Wrap) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.App{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).Complete(wrap(r))
}

func (r *FinalizesMended) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	app := &api.App{}
	if err := r.Get(ctx, req.NamespacedName, app); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if controllerutil.AddFinalizer(app, "example.com/app") {
		if err := r.Update(ctx, app); err != nil {
			return ctrl.Result{}, err
		}
	}
	return ctrl.Result{}, step.MarkReady(ctx, r, app)
}

// Begins expects an event for its own status.
type Begins struct{ Base }

func (r *Begins) Setup(mgr ctrl.Manager, wrap step.Wrap) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.App{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).Complete(wrap(r))
}

func (r *Begins) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	app := &api.App{}
	if err := r.Get(ctx, req.NamespacedName, app); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if app.Status.Phase == "" {
		app.Status.Phase = "Pending"
		return ctrl.Result{}, r.Status().Update(ctx, app)
	}
	return ctrl.Result{}, step.MarkReady(ctx, r, app)
}

type BeginsMended struct{ Base }

func (r *BeginsMended) Setup(mgr ctrl.Manager, wrap step.Wrap) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.App{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).Complete(wrap(r))
}

func (r *BeginsMended) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	app := &api.App{}
	if err := r.Get(ctx, req.NamespacedName, app); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if app.Status.Phase == "" {
		app.Status.Phase = "Pending"
		if err := r.Status().Update(ctx, app); err != nil {
			return ctrl.Result{}, err
		}
	}
	return ctrl.Result{}, step.MarkReady(ctx, r, app)
}

// Yields expects an event for whatever has caused a Conflict.
type Yields struct{ Base }

func (r *Yields) Setup(mgr ctrl.Manager, wrap step.Wrap) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.App{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).Complete(wrap(r))
}

func (r *Yields) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	app := &api.App{}
	if err := r.Get(ctx, req.NamespacedName, app); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	err := step.MarkReady(ctx, r, app)
	if apierrors.IsConflict(err) {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, err
}

type YieldsMended struct{ Base }

func (r *YieldsMended) Setup(mgr ctrl.Manager, wrap step.Wrap) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.App{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).Complete(wrap(r))
}

func (r *YieldsMended) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	app := &api.App{}
	if err := r.Get(ctx, req.NamespacedName, app); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	return ctrl.Result{}, step.MarkReady(ctx, r, app)
}
