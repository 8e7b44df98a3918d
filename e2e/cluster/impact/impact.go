// Package impact has a faulty controller for each reason that decides an impact.
package impact

import (
	"context"
	"errors"
	"time"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/reconcilelint/reconcilelint/e2e/cluster/api"
	"github.com/reconcilelint/reconcilelint/e2e/cluster/step"
)

var specs = builder.WithPredicates(predicate.GenerationChangedPredicate{})

// Unwatched waits for a kind that it does not watch.
type Unwatched struct{ client.Client }

func (r Unwatched) Setup(mgr ctrl.Manager, wrap step.Wrap) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.App{}).Complete(wrap(r))
}

func (r Unwatched) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	app := &api.App{}
	if err := r.Get(ctx, req.NamespacedName, app); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	_, err := step.WaitForDatabase(ctx, r.Client, app)
	return ctrl.Result{}, err
}

// Watched waits for a kind that it watches.
type Watched struct{ client.Client }

func (r Watched) Setup(mgr ctrl.Manager, wrap step.Wrap) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.App{}).Watches(&api.Database{}, &handler.EnqueueRequestForObject{}).Complete(wrap(r))
}

func (r Watched) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	app := &api.App{}
	if err := r.Get(ctx, req.NamespacedName, app); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	_, err := step.WaitForDatabase(ctx, r.Client, app)
	return ctrl.Result{}, err
}

// Filtered waits for a change that its predicate drops.
type Filtered struct{ client.Client }

func (r Filtered) Setup(mgr ctrl.Manager, wrap step.Wrap) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.App{}).Watches(&api.Database{}, &handler.EnqueueRequestForObject{}, specs).Complete(wrap(r))
}

func (r Filtered) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	app := &api.App{}
	if err := r.Get(ctx, req.NamespacedName, app); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	_, err := step.WaitForDatabase(ctx, r.Client, app)
	return ctrl.Result{}, err
}

// Owned waits for its own creation of a kind that it owns.
type Owned struct{ client.Client }

func (r Owned) Setup(mgr ctrl.Manager, wrap step.Wrap) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.App{}).Owns(&corev1.Secret{}).Complete(wrap(r))
}

func (r Owned) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	app := &api.App{}
	if err := r.Get(ctx, req.NamespacedName, app); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	_, err := step.EnsureSecret(ctx, r.Client, app)
	return ctrl.Result{}, err
}

// OwnWrite waits for its own update of the App.
type OwnWrite struct{ client.Client }

func (r OwnWrite) Setup(mgr ctrl.Manager, wrap step.Wrap) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.App{}).Complete(wrap(r))
}

func (r OwnWrite) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	app := &api.App{}
	if err := r.Get(ctx, req.NamespacedName, app); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	_, err := step.AddFinalizer(ctx, r.Client, app)
	return ctrl.Result{}, err
}

// OwnWriteFiltered does so behind a predicate.
type OwnWriteFiltered struct{ client.Client }

func (r OwnWriteFiltered) Setup(mgr ctrl.Manager, wrap step.Wrap) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.App{}, specs).Complete(wrap(r))
}

func (r OwnWriteFiltered) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	app := &api.App{}
	if err := r.Get(ctx, req.NamespacedName, app); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	_, err := step.AddFinalizer(ctx, r.Client, app)
	return ctrl.Result{}, err
}

// Polls loses one requeue and asks for another.
type Polls struct{ client.Client }

func (r Polls) Setup(mgr ctrl.Manager, wrap step.Wrap) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.App{}).Complete(wrap(r))
}

func (r Polls) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	app := &api.App{}
	if err := r.Get(ctx, req.NamespacedName, app); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := r.wait(ctx, app); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{RequeueAfter: 50 * time.Millisecond}, nil
}

func (r Polls) wait(ctx context.Context, app *api.App) error {
	_, err := step.WaitForDatabase(ctx, r.Client, app)
	return err
}

// FailedWrite answers a failed write with success.
type FailedWrite struct{ client.Client }

func (r FailedWrite) Setup(mgr ctrl.Manager, wrap step.Wrap) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.App{}).Owns(&corev1.Secret{}).Complete(wrap(r))
}

func (r FailedWrite) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	app := &api.App{}
	if err := r.Get(ctx, req.NamespacedName, app); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := r.Create(ctx, step.Secret(app)); client.IgnoreAlreadyExists(err) != nil {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, step.MarkReady(ctx, r.Client, app)
}

// FlagBesideError asks for the backoff that its error gets anyway.
type FlagBesideError struct{ client.Client }

func (r FlagBesideError) Setup(mgr ctrl.Manager, wrap step.Wrap) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.App{}).Complete(wrap(r))
}

func (r FlagBesideError) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	app := &api.App{}
	if err := r.Get(ctx, req.NamespacedName, app); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := r.Create(ctx, step.Secret(app)); client.IgnoreAlreadyExists(err) != nil {
		return ctrl.Result{Requeue: true}, err //nolint:staticcheck // operators still write it
	}
	return ctrl.Result{}, step.MarkReady(ctx, r.Client, app)
}

// DelayBesideError gets backoff in place of its delay.
type DelayBesideError struct{ client.Client }

func (r DelayBesideError) Setup(mgr ctrl.Manager, wrap step.Wrap) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.App{}).Complete(wrap(r))
}

func (r DelayBesideError) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	app := &api.App{}
	if err := r.Get(ctx, req.NamespacedName, app); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := r.Create(ctx, step.Secret(app)); client.IgnoreAlreadyExists(err) != nil {
		return ctrl.Result{RequeueAfter: time.Hour}, err
	}
	return ctrl.Result{}, step.MarkReady(ctx, r.Client, app)
}

// DelayBesideTerminal gets neither.
type DelayBesideTerminal struct{ client.Client }

func (r DelayBesideTerminal) Setup(mgr ctrl.Manager, wrap step.Wrap) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.App{}).Complete(wrap(r))
}

func (r DelayBesideTerminal) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	app := &api.App{}
	if err := r.Get(ctx, req.NamespacedName, app); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if r.Create(ctx, step.Secret(app)) != nil {
		return ctrl.Result{RequeueAfter: time.Millisecond}, reconcile.TerminalError(errors.New("no Secret"))
	}
	return ctrl.Result{}, step.MarkReady(ctx, r.Client, app)
}

// CachedRead takes any failure to read a watched kind for its absence.
type CachedRead struct{ client.Client }

func (r CachedRead) Setup(mgr ctrl.Manager, wrap step.Wrap) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.App{}).Watches(&api.Database{}, &handler.EnqueueRequestForObject{}).Complete(wrap(r))
}

func (r CachedRead) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	app := &api.App{}
	if err := r.Get(ctx, req.NamespacedName, app); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := r.Get(ctx, req.NamespacedName, &api.Database{}); err != nil {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, step.MarkReady(ctx, r.Client, app)
}
