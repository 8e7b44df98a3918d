package main

import (
	"context"
	"fmt"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/operator/certs"
)

const (
	siteLabel       = "example.com/site"
	readyAnnotation = "example.com/ready"
)

// A SiteReconciler runs a web server for each ConfigMap that has siteLabel.
type SiteReconciler struct {
	client.Client
}

// SetupWithManager registers the reconciler and what it watches.
func (r *SiteReconciler) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&corev1.ConfigMap{}).
		Owns(&appsv1.Deployment{}).
		Complete(r)
}

// Reconcile waits for the site's certificate, starts its server, waits for
// that too, and then marks the site as ready.
func (r *SiteReconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	site := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, site); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if _, ok := site.Labels[siteLabel]; !ok {
		return ctrl.Result{}, nil
	}

	// Bug: while the certificate is pending, err is nil and result is dropped.
	result, err := certs.Wait(ctx, r.Client, req.NamespacedName)
	if err != nil {
		return result, err
	}

	// Bug: beside an error, controller-runtime ignores the delay.
	if err := r.applyServer(ctx, site); err != nil {
		return ctrl.Result{RequeueAfter: time.Minute}, err
	}

	// Bug: the blank hides the requeue that means "not available yet".
	if _, err := r.waitForServer(ctx, req.NamespacedName); err != nil {
		return ctrl.Result{}, err
	}

	metav1.SetMetaDataAnnotation(&site.ObjectMeta, readyAnnotation, "true")
	if err := r.Update(ctx, site); err != nil {
		return ctrl.Result{}, fmt.Errorf("marking the site as ready: %w", err)
	}
	return ctrl.Result{}, nil
}
