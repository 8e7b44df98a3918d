package rules

import (
	"context"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/reconcilelint/reconcilelint/e2e/cluster/api"
	"github.com/reconcilelint/reconcilelint/e2e/cluster/step"
)

// Sleeps waits in a loop.
type Sleeps struct{ Base }

func (r *Sleeps) Setup(mgr ctrl.Manager, wrap step.Wrap) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.App{}).Complete(wrap(r))
}

func (r *Sleeps) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	app := &api.App{}
	if err := r.Get(ctx, req.NamespacedName, app); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	for db := new(api.Database); !db.Status.Ready; time.Sleep(50 * time.Millisecond) {
		if err := r.Get(ctx, req.NamespacedName, db); err != nil {
			return ctrl.Result{}, err
		}
	}
	return ctrl.Result{}, step.MarkReady(ctx, r, app)
}

type SleepsMended struct{ Base }

func (r *SleepsMended) Setup(mgr ctrl.Manager, wrap step.Wrap) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.App{}).Complete(wrap(r))
}

func (r *SleepsMended) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	app := &api.App{}
	if err := r.Get(ctx, req.NamespacedName, app); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	db := &api.Database{}
	if err := r.Get(ctx, req.NamespacedName, db); err != nil {
		return ctrl.Result{}, err
	}
	if !db.Status.Ready {
		return ctrl.Result{RequeueAfter: 50 * time.Millisecond}, nil
	}
	return ctrl.Result{}, step.MarkReady(ctx, r, app)
}

// Stays waits in a poll with no deadline.
type Stays struct{ Base }

func (r *Stays) Setup(mgr ctrl.Manager, wrap step.Wrap) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.App{}).Complete(wrap(r))
}

func (r *Stays) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	app := &api.App{}
	if err := r.Get(ctx, req.NamespacedName, app); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := wait.PollUntilContextCancel(ctx, time.Millisecond, true, func(ctx context.Context) (bool, error) {
		db := &api.Database{}
		err := r.Get(ctx, req.NamespacedName, db)
		return db.Status.Ready, err
	}); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, step.MarkReady(ctx, r, app)
}

type StaysMended struct{ Base }

func (r *StaysMended) Setup(mgr ctrl.Manager, wrap step.Wrap) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.App{}).Complete(wrap(r))
}

func (r *StaysMended) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	app := &api.App{}
	if err := r.Get(ctx, req.NamespacedName, app); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := wait.PollUntilContextTimeout(ctx, time.Millisecond, 50*time.Millisecond, true, func(ctx context.Context) (bool, error) {
		db := &api.Database{}
		err := r.Get(ctx, req.NamespacedName, db)
		return db.Status.Ready, err
	}); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, step.MarkReady(ctx, r, app)
}
