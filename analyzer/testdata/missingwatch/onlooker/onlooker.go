package onlooker

import (
	"context"

	"example.com/operator/env"
	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

// The controller that does the App's work, and may watch its Services, is in another package.
func setup() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
		return ctrl.Result{}, env.Do()
	}))
	ctrl.NewControllerManagedBy(nil).For(&env.Database{}).Complete(reconcile.Func(func(ctx context.Context, _ ctrl.Request) (ctrl.Result, error) {
		service := &corev1.Service{}
		if err := ctrl.SetControllerReference(&env.App{}, service, nil); err != nil {
			return ctrl.Result{}, err
		}
		return ctrl.Result{}, env.Client.Create(ctx, service)
	}))
}
