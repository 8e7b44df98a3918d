package operator

import (
	"context"
	"time"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// Careless fixes would leave this file with an unused variable,
// or, taken together, with an unused import.
type Traps struct{ client.Client }

func (r *Traps) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	pod := &corev1.Pod{}
	if err := r.Get(ctx, req.NamespacedName, pod); err != nil {
		return ctrl.Result{RequeueAfter: time.Minute}, err // want:requeuewitherror
	}
	if err := r.Update(ctx, pod); err != nil {
		return ctrl.Result{ // want:requeuewitherror
			RequeueAfter: time.Second,
		}, err
	}
	again := true
	if err := r.Delete(ctx, pod); err != nil {
		return ctrl.Result{Requeue: again}, err // want:requeuewitherror
	}
	return ctrl.Result{}, nil
}
