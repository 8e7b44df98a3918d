package rules

import (
	"context"
	"reflect"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/reconcilelint/reconcilelint/e2e/cluster/api"
	"github.com/reconcilelint/reconcilelint/e2e/cluster/step"
)

var appIsReady = predicate.Funcs{UpdateFunc: func(e event.UpdateEvent) bool {
	app, ok := e.ObjectNew.(*api.App)
	return ok && app.Status.Ready
}}

var databaseIsReady = predicate.Funcs{UpdateFunc: func(e event.UpdateEvent) bool {
	db, ok := e.ObjectNew.(*api.Database)
	return ok && db.Status.Ready
}}

// Asserts has a predicate for another kind.
type Asserts struct{ Waits }

func (r *Asserts) Setup(mgr ctrl.Manager, wrap step.Wrap) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.App{}).
		Watches(&api.Database{}, &handler.EnqueueRequestForObject{}, builder.WithPredicates(appIsReady)).
		Complete(wrap(r))
}

type AssertsMended struct{ Asserts }

func (r *AssertsMended) Setup(mgr ctrl.Manager, wrap step.Wrap) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.App{}).
		Watches(&api.Database{}, &handler.EnqueueRequestForObject{}, builder.WithPredicates(databaseIsReady)).
		Complete(wrap(r))
}

var differsFromItself = predicate.Funcs{UpdateFunc: func(e event.UpdateEvent) bool {
	before, after := e.ObjectNew.(*api.Database), e.ObjectNew.(*api.Database)
	return before.Status.Ready != after.Status.Ready
}}

// Compares compares the new state with itself.
type Compares struct{ Waits }

func (r *Compares) Setup(mgr ctrl.Manager, wrap step.Wrap) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.App{}).
		Watches(&api.Database{}, &handler.EnqueueRequestForObject{}, builder.WithPredicates(differsFromItself)).
		Complete(wrap(r))
}

type ComparesMended struct{ Compares }

func (r *ComparesMended) Setup(mgr ctrl.Manager, wrap step.Wrap) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.App{}).
		Watches(&api.Database{}, &handler.EnqueueRequestForObject{}, builder.WithPredicates(readied)).
		Complete(wrap(r))
}

var unchanged = predicate.Funcs{UpdateFunc: func(e event.UpdateEvent) bool {
	return reflect.DeepEqual(e.ObjectOld, e.ObjectNew)
}}

var changed = predicate.Funcs{UpdateFunc: func(e event.UpdateEvent) bool {
	return !reflect.DeepEqual(e.ObjectOld, e.ObjectNew)
}}

// Inverts passes an update only if it changes nothing.
type Inverts struct{ Waits }

func (r *Inverts) Setup(mgr ctrl.Manager, wrap step.Wrap) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.App{}).
		Watches(&api.Database{}, &handler.EnqueueRequestForObject{}, builder.WithPredicates(unchanged)).
		Complete(wrap(r))
}

type InvertsMended struct{ Inverts }

func (r *InvertsMended) Setup(mgr ctrl.Manager, wrap step.Wrap) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.App{}).
		Watches(&api.Database{}, &handler.EnqueueRequestForObject{}, builder.WithPredicates(changed)).
		Complete(wrap(r))
}

// Opens means to drop the updates that leave the spec as it is.
type Opens struct{ Base }

func (r *Opens) Setup(mgr ctrl.Manager, wrap step.Wrap) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.App{}, builder.WithPredicates(predicate.Or[client.Object](predicate.GenerationChangedPredicate{}, predicate.Funcs{
		DeleteFunc: func(e event.DeleteEvent) bool { return !e.DeleteStateUnknown },
	}))).
		Complete(wrap(r))
}

func (r *Opens) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	app := &api.App{}
	if err := r.Get(ctx, req.NamespacedName, app); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	return ctrl.Result{}, step.MarkReady(ctx, r, app)
}

type OpensMended struct{ Opens }

func (r *OpensMended) Setup(mgr ctrl.Manager, wrap step.Wrap) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.App{}, builder.WithPredicates(predicate.Or[client.Object](predicate.GenerationChangedPredicate{}, predicate.Funcs{
		DeleteFunc: func(e event.DeleteEvent) bool { return !e.DeleteStateUnknown },
		UpdateFunc: func(event.UpdateEvent) bool { return false },
	}))).
		Complete(wrap(r))
}

func (b *Base) everySecret(ctx context.Context, _ client.Object) (keys []reconcile.Request) {
	var list corev1.SecretList
	if err := b.List(ctx, &list); err != nil {
		return nil
	}
	for _, o := range list.Items {
		keys = append(keys, reconcile.Request{NamespacedName: client.ObjectKeyFromObject(&o)})
	}
	return keys
}

func (b *Base) everyApp(ctx context.Context, _ client.Object) (keys []reconcile.Request) {
	var list api.AppList
	if err := b.List(ctx, &list); err != nil {
		return nil
	}
	for _, o := range list.Items {
		keys = append(keys, reconcile.Request{NamespacedName: client.ObjectKeyFromObject(&o)})
	}
	return keys
}

// Maps queues the keys of Secrets.
type Maps struct{ Waits }

func (r *Maps) Setup(mgr ctrl.Manager, wrap step.Wrap) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.App{}).
		Watches(&api.Database{}, handler.EnqueueRequestsFromMapFunc(r.everySecret)).
		Complete(wrap(r))
}

type MapsMended struct{ Maps }

func (r *MapsMended) Setup(mgr ctrl.Manager, wrap step.Wrap) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.App{}).
		Watches(&api.Database{}, handler.EnqueueRequestsFromMapFunc(r.everyApp)).
		Complete(wrap(r))
}

// Mistakes is set up for another kind than it fetches.
type Mistakes struct{ Base }

func (r *Mistakes) Setup(mgr ctrl.Manager, wrap step.Wrap) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.Database{}).Complete(wrap(r))
}

func (r *Mistakes) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	app := &api.App{}
	if err := r.Get(ctx, req.NamespacedName, app); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if app.Spec.Paused {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, step.MarkReady(ctx, r, app)
}

type MistakesMended struct{ Mistakes }

func (r *MistakesMended) Setup(mgr ctrl.Manager, wrap step.Wrap) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.App{}).Complete(wrap(r))
}

func name(o client.Object) []string { return []string{o.GetName()} }

func (b *Base) byDatabase(ctx context.Context, db client.Object) (keys []reconcile.Request) {
	var list api.AppList
	if err := b.List(ctx, &list, client.MatchingFields{"database": db.GetName()}); err != nil {
		return nil
	}
	for _, o := range list.Items {
		keys = append(keys, reconcile.Request{NamespacedName: client.ObjectKeyFromObject(&o)})
	}
	return keys
}

func (b *Base) byName(ctx context.Context, db client.Object) (keys []reconcile.Request) {
	var list api.AppList
	if err := b.List(ctx, &list, client.MatchingFields{"name": db.GetName()}); err != nil {
		return nil
	}
	for _, o := range list.Items {
		keys = append(keys, reconcile.Request{NamespacedName: client.ObjectKeyFromObject(&o)})
	}
	return keys
}

// Indexes lists Apps by an index that only Databases have.
type Indexes struct{ Waits }

func (r *Indexes) Setup(mgr ctrl.Manager, wrap step.Wrap) error {
	if err := mgr.GetFieldIndexer().IndexField(context.Background(), &api.Database{}, "database", name); err != nil {
		return err
	}
	return ctrl.NewControllerManagedBy(mgr).For(&api.App{}).
		Watches(&api.Database{}, handler.EnqueueRequestsFromMapFunc(r.byDatabase)).
		Complete(wrap(r))
}

type IndexesMended struct{ Indexes }

func (r *IndexesMended) Setup(mgr ctrl.Manager, wrap step.Wrap) error {
	if err := mgr.GetFieldIndexer().IndexField(context.Background(), &api.App{}, "name", name); err != nil {
		return err
	}
	return ctrl.NewControllerManagedBy(mgr).For(&api.App{}).
		Watches(&api.Database{}, handler.EnqueueRequestsFromMapFunc(r.byName)).
		Complete(wrap(r))
}
