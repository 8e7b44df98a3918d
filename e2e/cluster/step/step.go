// Package step holds the correct helpers of the controllers under test.
package step

import (
	"context"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/reconcilelint/reconcilelint/e2e/cluster/api"
)

// A Wrap lets a test see the passes of a reconciler.
type Wrap func(reconcile.Reconciler) reconcile.Reconciler

// MarkReady is the last step of every controller.
func MarkReady(ctx context.Context, c client.Client, app *api.App) error {
	app.Status.Ready = true
	return c.Status().Update(ctx, app)
}

// WaitForDatabase asks for a requeue until the Database of the App's name is ready.
func WaitForDatabase(ctx context.Context, c client.Client, app *api.App) (ctrl.Result, error) {
	db := &api.Database{}
	if err := c.Get(ctx, client.ObjectKeyFromObject(app), db); err != nil {
		return ctrl.Result{}, err
	}
	if !db.Status.Ready {
		return ctrl.Result{RequeueAfter: time.Millisecond}, nil
	}
	return ctrl.Result{}, MarkReady(ctx, c, app)
}

// EnsureSecret asks for a requeue once it has created the App's Secret.
func EnsureSecret(ctx context.Context, c client.Client, app *api.App) (ctrl.Result, error) {
	if err := c.Get(ctx, client.ObjectKeyFromObject(app), &corev1.Secret{}); err == nil {
		return ctrl.Result{}, MarkReady(ctx, c, app)
	} else if !apierrors.IsNotFound(err) {
		return ctrl.Result{}, err
	}
	secret := Secret(app)
	if err := ctrl.SetControllerReference(app, secret, c.Scheme()); err != nil {
		return ctrl.Result{}, err
	}
	if err := c.Create(ctx, secret); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{RequeueAfter: time.Millisecond}, nil
}

// AddFinalizer asks for a requeue once it has added the finalizer.
func AddFinalizer(ctx context.Context, c client.Client, app *api.App) (ctrl.Result, error) {
	if !controllerutil.AddFinalizer(app, "example.com/app") {
		return ctrl.Result{}, MarkReady(ctx, c, app)
	}
	if err := c.Update(ctx, app); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{Requeue: true}, nil //nolint:staticcheck // operators still write it
}

// Secret returns a Secret of the App's name.
func Secret(app *api.App) *corev1.Secret {
	return &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: app.Namespace, Name: app.Name}}
}
