package operator

import (
	"context"
	"time"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// Fixing Fixable takes away the last use of an import.
type Fixable struct{ client.Client }

func (r *Fixable) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	if err := r.Get(ctx, req.NamespacedName, &corev1.Pod{}); err != nil {
		return ctrl.Result{RequeueAfter: time.Minute}, err // want:requeuewitherror
	}
	return ctrl.Result{}, nil
}
