// Package operator is written for controller-runtime v0.6, whose Reconcile has
// no context and whose client takes any runtime.Object.
package operator

import (
	"context"
	"errors"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/source"
)

var errPaused = errors.New("paused")

type Reconciler struct {
	client.Client
	scheme *runtime.Scheme
}

func (r *Reconciler) Reconcile(req ctrl.Request) (ctrl.Result, error) {
	var site corev1.ConfigMap
	if err := r.Get(context.TODO(), req.NamespacedName, &site); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := r.Update(context.TODO(), &site); err != nil {
		return ctrl.Result{}, nil // want swallowederror
	}
	if site.Data["paused"] != "" {
		return ctrl.Result{RequeueAfter: time.Hour}, errPaused // want requeuewitherror
	}
	if res, err := r.serve(req, &site); err != nil { // want lostrequeue
		return res, err
	}
	return ctrl.Result{}, nil
}

func (r *Reconciler) serve(req ctrl.Request, site *corev1.ConfigMap) (ctrl.Result, error) {
	pod, secret := &corev1.Pod{}, &corev1.Secret{}
	_ = ctrl.SetControllerReference(site, pod, r.scheme)
	_ = ctrl.SetControllerReference(site, secret, r.scheme)
	if err := r.Get(context.TODO(), req.NamespacedName, pod); err != nil { // want assumedabsent
		return ctrl.Result{Requeue: true}, r.Create(context.TODO(), pod)
	}
	return ctrl.Result{}, nil
}

func (r *Reconciler) SetupWithManager(mgr ctrl.Manager) error {
	b := ctrl.NewControllerManagedBy(mgr) // want missingwatch
	return b.For(&corev1.ConfigMap{}).Watches(&source.Kind{Type: &corev1.Pod{}}, &handler.EnqueueRequestForObject{}).Complete(r)
}

func Add(mgr ctrl.Manager) error {
	c, err := controller.New("pods", mgr, controller.Options{Reconciler: &Reconciler{}})
	if err != nil {
		return err
	}
	if err := c.Watch(&source.Kind{Type: &corev1.Node{}}, &handler.EnqueueRequestForObject{}); err != nil {
		return err
	}
	return c.Watch(&source.Kind{Type: &corev1.Pod{}}, &handler.EnqueueRequestForOwner{OwnerType: &corev1.Node{}, IsController: true}, predicate.Funcs{
		UpdateFunc: func(e event.UpdateEvent) bool { return e.MetaOld.GetGeneration() != e.MetaNew.GetGeneration() },
	})
}
