package operator

import (
	"context"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/predicate"

	"example.com/lib"
)

type Waiting struct{ client.Client }

func (r *Waiting) SetupWithManager(mgr ctrl.Manager) error {
	relabelled := predicate.Funcs{UpdateFunc: func(e event.UpdateEvent) bool {
		return e.ObjectNew.GetLabels()["app"] != e.ObjectNew.GetLabels()["app"]
	}}
	if err := ctrl.NewControllerManagedBy(mgr).For(&corev1.Node{}, builder.WithPredicates(relabelled)).Complete(&Blocked{}); err != nil { // want:brokenwatch
		return err
	}
	return ctrl.NewControllerManagedBy(mgr). // want:unwatchedwait
							For(&corev1.Pod{}).
							Owns(&corev1.Secret{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})). // want:filteredevent
							Complete(r)
}

func (r *Waiting) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	pod := &corev1.Pod{}
	if err := r.Get(ctx, req.NamespacedName, pod); err != nil { // want:endlessretry
		return ctrl.Result{}, err
	}
	if ok, err := lib.Migrated(ctx, r.Client, req.NamespacedName); err != nil || !ok {
		return ctrl.Result{}, err
	}
	pod.Status.StartTime = &metav1.Time{Time: time.Now()} // want:hotloop
	return ctrl.Result{}, r.Status().Update(ctx, pod)
}

type Blocked struct{ client.Client }

func (r *Blocked) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	return ctrl.Result{}, lib.AwaitMigration(ctx, r.Client, req.NamespacedName) // want:blockedworker
}
