package main

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// An AddressReconciler notes on each Ingress the address of the Service that has its name.
type AddressReconciler struct {
	client.Client
}

// SetupWithManager registers the reconciler and what it watches.
func (r *AddressReconciler) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&networkingv1.Ingress{}).Complete(r)
}

// Reconcile waits for the Service to get an address, and then notes it.
func (r *AddressReconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	ingress, service := &networkingv1.Ingress{}, &corev1.Service{}
	if err := r.Get(ctx, req.NamespacedName, ingress); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := r.Get(ctx, req.NamespacedName, service); err != nil {
		return ctrl.Result{}, err
	}

	// Bug: Services are not watched, so nothing tells of the address when it comes.
	if len(service.Status.LoadBalancer.Ingress) == 0 {
		return ctrl.Result{}, nil
	}

	// Bug: after a failed update, the pass ends as if all were done.
	metav1.SetMetaDataAnnotation(&ingress.ObjectMeta, "example.com/address", service.Status.LoadBalancer.Ingress[0].IP)
	if err := r.Update(ctx, ingress); err != nil {
		ctrl.LoggerFrom(ctx).Error(err, "cannot note the address")
	}
	return ctrl.Result{}, nil
}
