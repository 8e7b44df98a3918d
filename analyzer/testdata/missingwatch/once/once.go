package once

import (
	"context"

	"example.com/operator/env"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

var (
	app  = &env.App{}
	done = ctrl.Result{}
)

func create(obj client.Object) error {
	if err := ctrl.SetControllerReference(app, obj, nil); err != nil {
		return err
	}
	return env.Client.Create(env.Ctx, obj)
}

func bootstrap() error {
	if app.Status.Ready {
		return nil
	}
	return create(&corev1.Secret{})
}

func untilReady() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
		return done, bootstrap()
	}))
}

func inOnePhase() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
		switch app.Status.Phase {
		case "New":
			return done, create(&corev1.Secret{})
		}
		return done, nil
	}))
}

func withAnotherKind() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
		if err := env.Client.Get(ctx, env.Key, &env.Database{}); apierrors.IsNotFound(err) {
			return done, create(&corev1.Secret{})
		} else {
			return done, err
		}
	}))
}

func whenItIsMissing() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) { // want `Secret is given an owner`
		if err := env.Client.Get(ctx, env.Key, &corev1.Secret{}); apierrors.IsNotFound(err) {
			return done, create(&corev1.Secret{})
		} else {
			return done, err
		}
	}))
}

func alsoKeptUpToDate() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) { // want `Secret is given an owner`
		if err := bootstrap(); err != nil {
			return done, err
		}
		return done, env.Client.Update(ctx, &corev1.Secret{})
	}))
}

func onceItHasBegun() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) { // want `Secret is given an owner`
		if app.Status.Phase == "" {
			return done, nil
		}
		return done, create(&corev1.Secret{})
	}))
}

func workloadInOnePhase() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) { // want `Deployment is given an owner`
		if app.Status.Phase == "New" {
			return done, create(&appsv1.Deployment{})
		}
		return done, nil
	}))
}

func itsPodsAreWatched() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Watches(&corev1.Pod{}, handler.EnqueueRequestsFromMapFunc(nil)).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
		return done, create(&appsv1.Deployment{})
	}))
}

func claim() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
		return done, create(&corev1.PersistentVolumeClaim{})
	}))
}

func untilItHasEnded() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
		if app.Status.Phase == "Completed" || app.Status.Phase == "Failed" {
			return done, nil
		}
		return done, create(&corev1.Secret{})
	}))
}

func unlessItHasFailed() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) { // want `Secret is given an owner`
		if app.Status.Phase == "Failed" {
			return done, nil
		}
		return done, create(&corev1.Secret{})
	}))
}

func beforeItLooks() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) { // want `Secret is given an owner`
		if err := create(&corev1.Secret{}); err != nil {
			return done, err
		}
		if app.Status.Phase == "Completed" {
			return done, nil
		}
		return done, env.Do()
	}))
}

func onlyCreatedOnRequest() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
		if env.Cond() {
			return done, create(&env.Database{})
		}
		return done, nil
	}))
}

func keptUpOnRequest() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) { // want `Database is given an owner` `Deployment is given an owner`
		if env.Cond() {
			return done, nil
		}
		if err := create(&appsv1.Deployment{}); err != nil {
			return done, err
		}
		if err := create(&env.Database{}); !apierrors.IsAlreadyExists(err) {
			return done, err
		}
		return done, env.Client.Update(ctx, &env.Database{})
	}))
}

func reportsThatItHasEnded() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
		if app.Status.Phase == "Completed" {
			return done, env.Client.Update(ctx, app)
		}
		return done, create(&env.Database{})
	}))
}

func copySecret(owner client.Object) error {
	secret := &corev1.Secret{}
	if owner != nil {
		if err := ctrl.SetControllerReference(owner, secret, nil); err != nil {
			return err
		}
	}
	return env.Client.Create(env.Ctx, secret)
}

func withNoOwner() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
		return done, copySecret(nil)
	}))
}

func unlessItIsNew() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) { // want `Service is given an owner`
		isNew := app.Status.Phase == ""
		if env.Cond() || isNew {
			return done, nil
		}
		return done, create(&corev1.Service{})
	}))
}

func register(hasSecret bool) error {
	if hasSecret {
		return env.Do()
	}
	return create(&corev1.Secret{})
}

func wheneverItIsMissing() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) { // want `Secret is given an owner`
		if err := env.Client.Get(ctx, env.Key, &corev1.Secret{}); apierrors.IsNotFound(err) {
			return done, register(false)
		} else if err != nil {
			return done, err
		}
		return done, register(true)
	}))
}
