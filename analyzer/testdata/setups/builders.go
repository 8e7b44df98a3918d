package setups

import (
	"context"
	"example.com/operator/env"
	"example.com/operator/setups/shared"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	"sigs.k8s.io/controller-runtime/pkg/source"
)

type R struct {
	ctrl  controller.Controller
	Extra []client.Object
}

func (*R) Reconcile(context.Context, ctrl.Request) (ctrl.Result, error) { return ctrl.Result{}, nil }

var (
	app, db    = &env.App{}, &env.Database{}
	generation = predicate.GenerationChangedPredicate{}
	Wrap       func(reconcile.Reconciler) reconcile.Reconciler
	Extend     func(*builder.Builder)
)

func handlers(r *R) {
	b := ctrl.NewControllerManagedBy(nil) // want `^R for App: App itself, Secret controller, Secret owners, Database mapped, ConfigMap controller$`
	b.For(app).Owns(&env.Secret{})
	b.Owns(&env.Secret{}, builder.MatchEveryOwner)
	b.Watches(db, handler.EnqueueRequestsFromMapFunc(nil))
	b.Watches(&env.ConfigMap{}, handler.EnqueueRequestForOwner(nil, nil, app, handler.OnlyControllerOwner()))
	b.Complete(r)
}

func loop(r *R) {
	b := ctrl.NewControllerManagedBy(nil).For(app) // want `^R for App: App itself, Secret controller, Database controller$`
	for _, kind := range []client.Object{&env.Secret{}, db} {
		b = b.Owns(kind)
	}
	b.Complete(r)
}

func start(obj client.Object) *builder.Builder {
	return ctrl.NewControllerManagedBy(nil).For(obj) // want `^R for App: App itself, Secret controller$` `^R for Database: Database itself$`
}

func helpers(r *R) {
	shared.OwnSecrets(start(app)).Complete(r)
	start(db).Complete(Wrap(r))
}

func imported(r *R) {
	shared.Register(db, r) // want `^R for Database: Database itself$`
}

func eventFilter(r *R) {
	b := ctrl.NewControllerManagedBy(nil) // want `^R for App: App itself -spec, Database itself -spec -status -labels -resync, Secret itself$`
	b.For(app).Watches(db, &handler.EnqueueRequestForObject{})
	b.WatchesRawSource(source.Kind(nil, &env.Secret{}, &handler.EnqueueRequestForObject{}))
	b.WithEventFilter(notSpec()).Complete(r)
}

func optionalFilter(r *R) {
	b := ctrl.NewControllerManagedBy(nil).For(app) // want `^R for App: App itself \?spec$`
	if env.Cond() {
		b = b.WithEventFilter(notSpec())
	}
	b.Complete(r)
}

func (r *R) built() {
	r.ctrl, _ = ctrl.NewControllerManagedBy(nil).For(app).Build(r) // want `^R for App: App itself, Database mapped$`
}

func (r *R) later() { r.ctrl.Watch(source.Kind(nil, db, handler.EnqueueRequestsFromMapFunc(nil))) }

func add(r reconcile.Reconciler) {
	c, _ := controller.New("", nil, controller.Options{Reconciler: r}) // want `^R for App: Secret owners, App itself$`
	c.Watch(source.Kind(nil, &env.Secret{}, handler.EnqueueRequestForOwner(nil, nil, app)))
	c.Watch(source.Kind(nil, app, &handler.EnqueueRequestForObject{}))
}

func Add() { add(&R{}) }

func function(r *R) {
	ctrl.NewControllerManagedBy(nil).For(app).Complete(reconcile.Func(r.Reconcile)) // want `^R.Reconcile for App: App itself$`
}

func gaps(r *R) {
	ctrl.NewControllerManagedBy(nil).For(app).WatchesRawSource(source.Channel(nil)).Complete(r) // want `^R for App: App itself, incomplete$`
	ctrl.NewControllerManagedBy(nil).For(app).Owns(r.Extra[0]).Complete(r)                      // want `^R for App: App itself, incomplete$`
	b := ctrl.NewControllerManagedBy(nil).For(app)                                              // want `^R for App: App itself, incomplete$`
	Extend(b)
	b.Complete(r)
}

func choice(r *R) {
	finish := func(b *builder.Builder) { b.For(app).Complete(r) }
	if env.Cond() {
		finish = func(b *builder.Builder) { b.For(db).Complete(r) }
	}
	finish(ctrl.NewControllerManagedBy(nil)) // want `^R for App: App itself$` `^R for Database: Database itself$`
}
