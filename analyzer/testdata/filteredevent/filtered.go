package filteredevent

import (
	"context"
	"reflect"
	"time"

	"example.com/operator/env"
	"example.com/operator/filteredevent/shared"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

var (
	app, db = &env.App{}, &env.Database{}
	done    = ctrl.Result{}
)

func work() (ctrl.Result, error) { return done, env.Client.Status().Update(env.Ctx, app) }

func fetch(name string) error { return env.Client.Get(env.Ctx, client.ObjectKey{Name: name}, db) }

var (
	specs    = builder.WithPredicates(predicate.GenerationChangedPredicate{})
	statuses = builder.WithPredicates(predicate.Funcs{UpdateFunc: func(e event.UpdateEvent) bool {
		return !reflect.DeepEqual(e.ObjectOld.DeepCopyObject().(*env.Database).Status, e.ObjectNew.DeepCopyObject().(*env.Database).Status)
	}})
	specsOrDeletion = builder.WithPredicates(predicate.Funcs{UpdateFunc: func(e event.UpdateEvent) bool {
		return e.ObjectNew.GetDeletionTimestamp() != nil || e.ObjectOld.GetGeneration() != e.ObjectNew.GetGeneration()
	}})
)

func imported() {
	shared.Start(reconcile.Func(func(context.Context, ctrl.Request) (ctrl.Result, error) { return work() }))
}

func child() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Owns(&env.Database{}).WithEventFilter(predicate.GenerationChangedPredicate{}).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) { // want `waits for the status of the Database, but WithEventFilter drops that event \(filteredevent\)`
		if err := fetch(app.Spec.Database); err != nil {
			return done, err
		}
		if !db.Status.Ready {
			return done, nil
		}
		return work()
	}))
}

func primaryAlone() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}, specs).Owns(&env.Database{}).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
		if err := fetch(app.Spec.Database); err != nil {
			return done, err
		}
		if !db.Status.Ready {
			return done, nil
		}
		return work()
	}))
}

func nothingAwaited() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Owns(&env.Database{}, specs).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
		return work()
	}))
}

func contradicted() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Owns(&env.Database{}, statuses).WithEventFilter(predicate.GenerationChangedPredicate{}).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) { // want `asks for changes of status, but WithEventFilter drops them`
		return work()
	}))
}

func noGeneration() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Owns(&corev1.Secret{}).Owns(&corev1.Service{}).Owns(&corev1.ServiceAccount{}).WithEventFilter(predicate.GenerationChangedPredicate{}).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) { // want `which never changes for Secret or Service,`
		return work()
	}))
}

func handWritten() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Owns(&corev1.Secret{}, specsOrDeletion).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) { // want `a predicate of Owns\(Secret\) tests the generation`
		return work()
	}))
}

func watchedTwice() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Owns(&corev1.Secret{}, specs).Owns(&corev1.Secret{}).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
		return work()
	}))
}

func polled() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Owns(&corev1.Secret{}, specs).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
		return ctrl.Result{RequeueAfter: time.Minute}, nil
	}))
}

func finalizer() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}, specs).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) { // want `returns after it writes the App's finalizers`
		if !controllerutil.ContainsFinalizer(app, "f") {
			app.Finalizers = append(app.Finalizers, "f")
			return done, env.Client.Update(ctx, app)
		}
		return work()
	}))
}

func label() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}, specs).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) { // want `writes the App's labels`
		if app.Labels["a"] == "" {
			app.Labels["a"] = "b"
			return done, env.Client.Update(ctx, app)
		}
		return work()
	}))
}

func firstStatus() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}, specs).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) { // want `writes the App's status`
		if app.Status.Phase == "" {
			app.Status.Phase = "Pending"
			return done, env.Client.Status().Update(ctx, app)
		}
		return work()
	}))
}

func finalizerUnfiltered() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
		if controllerutil.AddFinalizer(app, "f") {
			return done, env.Client.Update(ctx, app)
		}
		return work()
	}))
}

func released() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}, specs).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
		if app.DeletionTimestamp != nil {
			controllerutil.RemoveFinalizer(app, "f")
			return done, env.Client.Update(ctx, app)
		}
		return work()
	}))
}

func conflict() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}, specs).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) { // want `meets a Conflict`
		_, err := work()
		if apierrors.IsConflict(err) {
			return done, nil
		}
		return done, err
	}))
}

func protect() (bool, error) {
	if !controllerutil.AddFinalizer(app, "f") {
		return false, nil
	}
	return true, env.Client.Update(env.Ctx, app)
}

func protectAndGoOn() (stop bool, _ error) {
	controllerutil.AddFinalizer(app, "f")
	if err := env.Client.Update(env.Ctx, app); err != nil {
		return true, err
	}
	return false, nil
}

func helperWrites() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}, specs).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) { // want `writes the App's finalizers`
		if added, err := protect(); err != nil || added {
			return done, err
		}
		return work()
	}))
}

func helperGoesOn() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}, specs).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
		if stop, err := protectAndGoOn(); stop {
			return done, err
		}
		return work()
	}))
}

func onlyWorksInDeletion() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}, specs).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
		if app.DeletionTimestamp == nil {
			controllerutil.AddFinalizer(app, "f")
			return done, env.Client.Update(ctx, app)
		}
		return work()
	}))
}

func cacheOnly() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Watches(&corev1.Secret{}, handler.Funcs{}, specs).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
		return work()
	}))
}

func returnsAfterRemoval() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}, specs).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
		if controllerutil.AddFinalizer(app, "f") {
			if err := env.Client.Update(ctx, app); err != nil {
				return done, err
			}
			return ctrl.Result{Requeue: true}, nil
		}
		if env.Cond() {
			controllerutil.RemoveFinalizer(app, "f")
			return done, env.Client.Update(ctx, app)
		}
		return work()
	}))
}

func labelsOfChildren() {
	chosen := builder.WithPredicates(predicate.Or(predicate.GenerationChangedPredicate{}, predicate.LabelChangedPredicate{}))
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Owns(&corev1.Secret{}, chosen).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
		return work()
	}))
}

var configure func(context.Context, *env.App) error

func worksAfterItsFinalizer() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}, specs).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
		if env.Cond() {
			return work()
		}
		if controllerutil.AddFinalizer(app, "f") {
			if err := env.Client.Update(ctx, app); err != nil {
				return done, err
			}
		}
		return done, configure(ctx, app)
	}))
}

func skipsOnlyItsCleanUp() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}, specs).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
		if env.Cond() {
			controllerutil.RemoveFinalizer(app, "f")
			return done, env.Client.Update(ctx, app)
		}
		if controllerutil.AddFinalizer(app, "f") {
			if err := env.Client.Update(ctx, app); err != nil {
				return done, err
			}
		}
		return done, env.Do()
	}))
}

func skipsItsWorkAndItsCleanUp() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}, specs).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) { // want `writes the App's finalizers`
		if controllerutil.AddFinalizer(app, "f") {
			return done, env.Client.Update(ctx, app)
		}
		if env.Cond() {
			controllerutil.RemoveFinalizer(app, "f")
			return done, env.Client.Update(ctx, app)
		}
		return work()
	}))
}

func dispatchesOnItsState() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}, specs).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
		switch app.Labels["state"] {
		case "creating":
			app.Labels["state"] = "created"
			return done, env.Client.Update(ctx, app)
		case "deleting":
			controllerutil.RemoveFinalizer(app, "f")
			return done, env.Client.Update(ctx, app)
		}
		return done, nil
	}))
}
