// Package shared holds parts of set-ups for another package.
package shared

import (
	"example.com/operator/env"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

var Specs predicate.Predicate = predicate.GenerationChangedPredicate{}

type NoUpdates struct{ predicate.Funcs }

func (NoUpdates) Update(event.UpdateEvent) bool { return false }

func OwnSecrets(b *builder.Builder) *builder.Builder { return b.Owns(&env.Secret{}) }

func Register(obj client.Object, r reconcile.Reconciler) error {
	return ctrl.NewControllerManagedBy(nil).For(obj).Complete(r) // want `^the controller: incomplete$`
}
