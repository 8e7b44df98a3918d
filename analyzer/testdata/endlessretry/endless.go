package endlessretry

import (
	"context"
	"errors"
	"fmt"
	"time"

	"example.com/operator/env"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

var (
	app, db = &env.App{}, &env.Database{}
	done    = ctrl.Result{}
)

func work() (ctrl.Result, error) { return done, env.Client.Status().Update(env.Ctx, app) }

func hidden(key client.ObjectKey) error {
	if err := env.Client.Get(env.Ctx, key, app); err != nil { // want `NotFound of the request's own App is returned`
		return fmt.Errorf("get: %v", err)
	}
	return nil
}

func wrapped(key client.ObjectKey) error {
	if err := env.Client.Get(env.Ctx, key, app); err != nil {
		return fmt.Errorf("get: %w", err)
	}
	return nil
}

var errGone = errors.New("gone")

func translated(key client.ObjectKey) error {
	err := env.Client.Get(env.Ctx, key, app)
	if apierrors.IsNotFound(err) {
		return errGone
	}
	return err
}

func returned() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
		if err := env.Client.Get(ctx, req.NamespacedName, app); err != nil { // want `a deleted one is retried for ever \(endlessretry\)`
			return done, err
		}
		return work()
	}))
}

func polled() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
		err := env.Client.Get(ctx, req.NamespacedName, app) // want `a deleted App is polled for ever`
		if apierrors.IsNotFound(err) {
			return ctrl.Result{RequeueAfter: time.Minute}, nil
		}
		return done, err
	}))
}

func hiddenFromItsTest() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
		return done, client.IgnoreNotFound(hidden(req.NamespacedName))
	}))
}

func seenByItsTest() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
		return done, client.IgnoreNotFound(wrapped(req.NamespacedName))
	}))
}

func sentinel() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
		if err := translated(req.NamespacedName); !errors.Is(err, errGone) {
			return done, err
		}
		return done, nil
	}))
}

func readAgain() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
		if err := env.Client.Get(ctx, req.NamespacedName, app); err != nil {
			return done, client.IgnoreNotFound(err)
		}
		return done, env.Client.Get(ctx, req.NamespacedName, app)
	}))
}

func created() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
		err := env.Client.Get(ctx, req.NamespacedName, app)
		if apierrors.IsNotFound(err) {
			return done, env.Client.Create(ctx, app)
		}
		return done, err
	}))
}

func dependency() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
		return done, env.Client.Get(ctx, client.ObjectKey{Name: app.Spec.Database}, db)
	}))
}

func held() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
		if err := env.Client.Get(ctx, client.ObjectKey{Name: app.Spec.Database}, db); err != nil { // want `the App keeps its finalizer for ever if the Database is already gone`
			return done, err
		}
		if app.DeletionTimestamp == nil {
			return work()
		}
		controllerutil.RemoveFinalizer(app, "f")
		return done, env.Client.Update(ctx, app)
	}))
}

func releasedBeforeTheError() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
		if err := env.Client.Get(ctx, client.ObjectKey{Name: app.Spec.Database}, db); err != nil {
			release(ctx)
			return done, err
		}
		release(ctx)
		return done, nil
	}))
}

func release(ctx context.Context) {
	controllerutil.RemoveFinalizer(app, "f")
	_ = env.Client.Update(ctx, app)
}

func heldByDelete() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
		if err := env.Client.Delete(ctx, &env.Database{}); err != nil { // want `keeps its finalizer`
			return done, err
		}
		controllerutil.RemoveFinalizer(app, "f")
		return done, env.Client.Update(ctx, app)
	}))
}

func onlyWhileAlive() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
		if app.DeletionTimestamp == nil {
			return done, env.Client.Get(ctx, client.ObjectKey{Name: app.Spec.Database}, db)
		}
		controllerutil.RemoveFinalizer(app, "f")
		return done, env.Client.Update(ctx, app)
	}))
}

func goneIsFine() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
		if err := env.Client.Delete(ctx, &env.Database{}); client.IgnoreNotFound(err) != nil {
			return done, err
		}
		controllerutil.RemoveFinalizer(app, "f")
		return done, env.Client.Update(ctx, app)
	}))
}

func credentials() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
		if err := env.Client.Get(ctx, client.ObjectKey{Name: app.Spec.Database}, &corev1.Secret{}); err != nil {
			return done, err
		}
		controllerutil.RemoveFinalizer(app, "f")
		return done, env.Client.Update(ctx, app)
	}))
}

func protected() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
		if err := env.Client.Get(ctx, client.ObjectKey{Name: app.Spec.Database}, db); err != nil {
			return done, err
		}
		controllerutil.AddFinalizer(db, "f")
		controllerutil.RemoveFinalizer(app, "f")
		return done, env.Client.Update(ctx, app)
	}))
}

func earlierWayOut() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
		if env.Cond() {
			controllerutil.RemoveFinalizer(app, "f")
			return done, env.Client.Update(ctx, app)
		}
		if err := env.Client.Get(ctx, client.ObjectKey{Name: app.Spec.Database}, db); err != nil {
			return done, err
		}
		controllerutil.RemoveFinalizer(app, "f")
		return done, env.Client.Update(ctx, app)
	}))
}

func deletesAll() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
		if err := env.Client.DeleteAllOf(ctx, &env.Database{}); err != nil {
			return done, err
		}
		controllerutil.RemoveFinalizer(app, "f")
		return done, env.Client.Update(ctx, app)
	}))
}
