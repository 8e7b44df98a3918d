package rules

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/source"

	"github.com/reconcilelint/reconcilelint/e2e/cluster/api"
	"github.com/reconcilelint/reconcilelint/e2e/cluster/step"
)

// Controls controls a Database.
type Controls struct{ Base }

func (r *Controls) Setup(mgr ctrl.Manager, wrap step.Wrap) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.App{}).Complete(wrap(r))
}

func (r *Controls) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	app := &api.App{}
	if err := r.Get(ctx, req.NamespacedName, app); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	db := &api.Database{ObjectMeta: metav1.ObjectMeta{Namespace: app.Namespace, Name: app.Name}}
	if _, err := ctrl.CreateOrUpdate(ctx, r, db, func() error {
		return ctrl.SetControllerReference(app, db, r.Scheme())
	}); err != nil {
		return ctrl.Result{}, err
	}
	if !db.Status.Ready {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, step.MarkReady(ctx, r, app)
}

type ControlsMended struct{ Controls }

func (r *ControlsMended) Setup(mgr ctrl.Manager, wrap step.Wrap) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.App{}).Owns(&api.Database{}).Complete(wrap(r))
}

// Owns is an owner of a Database, but not its controller.
type Owns struct{ Base }

func (r *Owns) Setup(mgr ctrl.Manager, wrap step.Wrap) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.App{}).Owns(&api.Database{}).Complete(wrap(r))
}

func (r *Owns) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	app := &api.App{}
	if err := r.Get(ctx, req.NamespacedName, app); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	db := &api.Database{ObjectMeta: metav1.ObjectMeta{Namespace: app.Namespace, Name: app.Name}}
	if _, err := ctrl.CreateOrUpdate(ctx, r, db, func() error {
		return controllerutil.SetOwnerReference(app, db, r.Scheme())
	}); err != nil {
		return ctrl.Result{}, err
	}
	if !db.Status.Ready {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, step.MarkReady(ctx, r, app)
}

type OwnsMended struct{ Owns }

func (r *OwnsMended) Setup(mgr ctrl.Manager, wrap step.Wrap) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.App{}).Owns(&api.Database{}, builder.MatchEveryOwner).Complete(wrap(r))
}

// Refers writes the owner reference itself, and is set up without a builder.
type Refers struct{ Base }

func (r *Refers) Setup(mgr ctrl.Manager, wrap step.Wrap) error {
	c, err := controller.New("app", mgr, controller.Options{Reconciler: wrap(r), SkipNameValidation: new(true)})
	if err != nil {
		return err
	}
	return c.Watch(source.Kind[client.Object](mgr.GetCache(), &api.App{}, &handler.EnqueueRequestForObject{}))
}

func (r *Refers) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	app := &api.App{}
	if err := r.Get(ctx, req.NamespacedName, app); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	db := &api.Database{ObjectMeta: metav1.ObjectMeta{Namespace: app.Namespace, Name: app.Name}}
	if _, err := ctrl.CreateOrUpdate(ctx, r, db, func() error {
		db.OwnerReferences = []metav1.OwnerReference{{APIVersion: "example.com/v1", Kind: "App", Name: app.Name, UID: app.UID}}
		return nil
	}); err != nil {
		return ctrl.Result{}, err
	}
	if !db.Status.Ready {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, step.MarkReady(ctx, r, app)
}

type RefersMended struct{ Refers }

func (r *RefersMended) Setup(mgr ctrl.Manager, wrap step.Wrap) error {
	c, err := controller.New("app", mgr, controller.Options{Reconciler: wrap(r), SkipNameValidation: new(true)})
	if err != nil {
		return err
	}
	if err := c.Watch(source.Kind[client.Object](mgr.GetCache(), &api.Database{},
		handler.EnqueueRequestForOwner(mgr.GetScheme(), mgr.GetRESTMapper(), &api.App{}))); err != nil {
		return err
	}
	return c.Watch(source.Kind[client.Object](mgr.GetCache(), &api.App{}, &handler.EnqueueRequestForObject{}))
}
