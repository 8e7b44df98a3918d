// Package shared starts a set-up whose fault its importers must not report again.
package shared

import (
	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

func Start(r reconcile.Reconciler) {
	ctrl.NewControllerManagedBy(nil).For(&corev1.Secret{}).WithEventFilter(predicate.GenerationChangedPredicate{}).Complete(r) // want `never changes for Secret`
}
