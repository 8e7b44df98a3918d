package monitor

import (
	"context"

	"example.com/operator/env"
	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

// The Pod's controller writes to the App, which wakes the App's.
func setup() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Complete(reconcile.Func(func(ctx context.Context, _ ctrl.Request) (ctrl.Result, error) {
		pod := &corev1.Pod{}
		if err := ctrl.SetControllerReference(&env.App{}, pod, nil); err != nil {
			return ctrl.Result{}, err
		}
		return ctrl.Result{}, env.Client.Create(ctx, pod)
	}))
	ctrl.NewControllerManagedBy(nil).For(&corev1.Pod{}).Complete(reconcile.Func(func(ctx context.Context, _ ctrl.Request) (ctrl.Result, error) {
		return ctrl.Result{}, env.Client.Update(ctx, &env.App{})
	}))
}
