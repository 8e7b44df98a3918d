package filteredevent

import (
	"context"
	"time"

	"example.com/operator/env"
	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

func pollsAtItsEnd() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).
		Owns(&corev1.Secret{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).
		Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
			if env.Cond() {
				return ctrl.Result{}, nil
			}
			return ctrl.Result{RequeueAfter: time.Minute}, nil
		}))
}
