package operator

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

type Swallowed struct{ client.Client }

func (r *Swallowed) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	pod := &corev1.Pod{}
	if err := r.Get(ctx, req.NamespacedName, pod); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := r.Update(ctx, pod); err != nil {
		return ctrl.Result{}, nil // want:swallowederror
	}
	return ctrl.Result{}, r.Status().Update(ctx, pod)
}

type Terminal struct{ client.Client }

func (r *Terminal) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	if err := r.Get(ctx, req.NamespacedName, &corev1.Pod{}); err != nil {
		return ctrl.Result{}, reconcile.TerminalError(err) // want:terminalerror
	}
	return ctrl.Result{}, nil
}

type Absent struct{ client.Client }

func (r *Absent) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	secret := &corev1.Secret{}
	if err := r.Get(ctx, req.NamespacedName, secret); err != nil { // want:assumedabsent
		return ctrl.Result{}, r.Create(ctx, secret)
	}
	return ctrl.Result{}, nil
}

type Unwatched struct{ client.Client }

func (r *Unwatched) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&corev1.ConfigMap{}).Complete(r) // want:missingwatch
}

func (r *Unwatched) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	owner := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, owner); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	server := &appsv1.Deployment{}
	if err := ctrl.SetControllerReference(owner, server, r.Scheme()); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.Create(ctx, server)
}

type Dropped struct{ client.Client }

func (r *Dropped) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	err := r.Create(ctx, &corev1.Secret{}) // want:droppederror
	err = r.Status().Update(ctx, &corev1.Pod{})
	return ctrl.Result{}, err
}

func mount(ctx context.Context, attach func(context.Context) error) error {
	err := ctx.Err()
	if err != nil {
		return err
	}
	if attachErr := attach(ctx); attachErr != nil {
		return err // want:nilerror
	}
	return nil
}
