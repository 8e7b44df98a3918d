// Package operator has a finding of every rule. A comment such as
// "want:RULE" marks the line of each.
package operator

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/lib"
)

type Lost struct{ client.Client }

func (r *Lost) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	res, err := lib.WaitForSecret(ctx, r.Client, req.NamespacedName) // want:lostrequeue
	if err != nil {
		return res, err
	}
	return ctrl.Result{}, nil
}

type Discarded struct{ client.Client }

func (r *Discarded) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	if _, err := lib.WaitForSecret(ctx, r.Client, req.NamespacedName); err != nil { // want:discardedresult
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, nil
}

// The impact of its finding is minor, since the Secret is watched.
func (r *Discarded) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&corev1.Secret{}).Complete(r)
}

type Correct struct{ client.Client }

func (r *Correct) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	if res, err := lib.WaitForSecret(ctx, r.Client, req.NamespacedName); err != nil || !res.IsZero() {
		return res, err
	}
	return ctrl.Result{}, nil
}

type NoUnit struct{}

func (NoUnit) Reconcile(context.Context, ctrl.Request) (ctrl.Result, error) {
	return ctrl.Result{RequeueAfter: 30}, nil // want:requeuedelay
}
