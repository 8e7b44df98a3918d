package brokenwatch

import (
	"context"
	"reflect"

	"example.com/operator/env"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

func otherKind() {
	p := predicate.Funcs{UpdateFunc: func(e event.UpdateEvent) bool {
		app, ok := e.ObjectNew.(*env.App)
		return ok && app.Status.Ready
	}}
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Owns(&env.Database{}, builder.WithPredicates(p)).Complete(nil) // want `a predicate of Owns\(Database\) is written for App, so it passes no update \(brokenwatch\)`
}

func panics() {
	p := predicate.Funcs{UpdateFunc: func(e event.UpdateEvent) bool {
		return e.ObjectNew.(*env.App).Status.Ready
	}}
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Owns(&env.Database{}, builder.WithPredicates(p)).Complete(nil) // want `is written for App`
}

func bothKinds() {
	p := predicate.Funcs{UpdateFunc: func(e event.UpdateEvent) bool {
		switch o := e.ObjectNew.(type) {
		case *env.App:
			return true
		case *env.Database:
			return o.Status.Ready
		}
		return false
	}}
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Owns(&env.Database{}, builder.WithPredicates(p)).Complete(nil)
}

func never() {
	p := predicate.Funcs{UpdateFunc: func(e event.UpdateEvent) bool {
		return false
	}}
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Owns(&env.Database{}, builder.WithPredicates(p)).Complete(nil)
}

func newWithNew() {
	p := predicate.Funcs{UpdateFunc: func(e event.UpdateEvent) bool {
		return e.ObjectNew.GetGeneration() != e.ObjectNew.GetGeneration()
	}}
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Owns(&env.Database{}, builder.WithPredicates(p)).Complete(nil) // want `compares one state of the object with itself`
}

func twoLongLabels() {
	p := predicate.Funcs{UpdateFunc: func(e event.UpdateEvent) bool {
		labels := e.ObjectNew.GetLabels()
		return labels["example.com/a-long-name-wanted"] != labels["example.com/a-long-name-seen"]
	}}
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Owns(&env.Database{}, builder.WithPredicates(p)).Complete(nil)
}

func equal() {
	p := predicate.Funcs{UpdateFunc: func(e event.UpdateEvent) bool {
		before, after := e.ObjectOld.DeepCopyObject().(*env.Database), e.ObjectNew.DeepCopyObject().(*env.Database)
		before.Finalizers, after.Finalizers = nil, nil
		return reflect.DeepEqual(before, after)
	}}
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Owns(&env.Database{}, builder.WithPredicates(p)).Complete(nil) // want `only if nothing has changed`
}

func openOr() {
	creates := predicate.Funcs{CreateFunc: func(event.CreateEvent) bool { return env.Cond() }}
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).WithEventFilter(predicate.Or(predicate.LabelChangedPredicate{}, creates)).Complete(nil) // want `has no UpdateFunc`
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).WithEventFilter(predicate.And(predicate.LabelChangedPredicate{}, creates)).Complete(nil)
}

func databases(ctx context.Context, _ client.Object) (keys []reconcile.Request) {
	var list env.DatabaseList
	_ = env.Client.List(ctx, &list)
	for _, o := range list.Items {
		keys = append(keys, reconcile.Request{NamespacedName: client.ObjectKey{Name: o.Name, Namespace: o.Namespace}})
	}
	return keys
}

func apps(ctx context.Context, _ client.Object) (keys []reconcile.Request) {
	var list env.AppList
	_ = env.Client.List(ctx, &list, client.MatchingFields{"secret": ""})
	for _, o := range list.Items {
		keys = append(keys, reconcile.Request{NamespacedName: client.ObjectKey{Name: o.Name, Namespace: o.Namespace}})
	}
	return keys
}

func wrongKeys() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Watches(&env.Secret{}, handler.EnqueueRequestsFromMapFunc(databases)).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) { // want `queues the keys of Database, but .* takes them for those of App`
		if err := env.Client.Get(ctx, req.NamespacedName, &env.App{}); err != nil {
			return ctrl.Result{}, client.IgnoreNotFound(err)
		}
		return ctrl.Result{}, nil
	}))
}

func rightKeys() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Watches(&env.Secret{}, handler.EnqueueRequestsFromMapFunc(apps)).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
		if err := env.Client.Get(ctx, req.NamespacedName, &env.App{}); err != nil {
			return ctrl.Result{}, client.IgnoreNotFound(err)
		}
		return ctrl.Result{}, nil
	}))
}

func sharedNames() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Watches(&env.Secret{}, handler.EnqueueRequestsFromMapFunc(databases)).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
		_ = env.Client.Get(ctx, env.Key, &env.Database{})
		if err := env.Client.Get(ctx, req.NamespacedName, &env.App{}); err != nil {
			return ctrl.Result{}, client.IgnoreNotFound(err)
		}
		return ctrl.Result{}, nil
	}))
}

func wrongFor() {
	ctrl.NewControllerManagedBy(nil).For(&env.Database{}).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) { // want `For\(Database\) queues the keys of Database`
		if err := env.Client.Get(ctx, req.NamespacedName, &env.App{}); err != nil {
			return ctrl.Result{}, client.IgnoreNotFound(err)
		}
		return ctrl.Result{}, nil
	}))
}

func index(indexer client.FieldIndexer) {
	_ = indexer.IndexField(env.Ctx, &env.Database{}, "secret", nil) // want `the index "secret" is registered for Database, but App is listed by it`
	_ = indexer.IndexField(env.Ctx, &env.Database{}, "other", nil)
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Complete(nil)
}
