package unwatchedwait

import (
	"context"

	"example.com/operator/env"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

func copyPhase(ctx context.Context, _ ctrl.Request) (ctrl.Result, error) {
	pod := &corev1.Pod{}
	if err := env.Client.Get(ctx, env.Key, pod); err != nil {
		return done, err
	}
	app.Status.Phase = pod.Status.Phase
	return done, env.Client.Status().Update(ctx, app)
}

func hearsOfTheWorkload() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Owns(&appsv1.Deployment{}).Complete(reconcile.Func(copyPhase))
}

func hearsOfNoPod() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Complete(reconcile.Func(copyPhase)) // want `copies from the status of the Pod`
}
