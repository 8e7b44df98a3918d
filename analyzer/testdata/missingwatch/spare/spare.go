package spare

import (
	"context"

	"example.com/operator/env"
	ctrl "sigs.k8s.io/controller-runtime"
)

type R struct{}

func (*R) Reconcile(context.Context, ctrl.Request) (ctrl.Result, error) {
	return ctrl.Result{}, ctrl.SetControllerReference(&env.App{}, &env.Secret{}, nil)
}

func (r *R) Scaffolded() { ctrl.NewControllerManagedBy(nil).For(&env.App{}).Complete(r) }

func (r *R) InUse() { ctrl.NewControllerManagedBy(nil).For(&env.App{}).Owns(&env.Secret{}).Complete(r) }

type Basic struct{}

func (*Basic) Reconcile(context.Context, ctrl.Request) (ctrl.Result, error) {
	return ctrl.Result{}, ctrl.SetControllerReference(&env.Secret{}, &env.App{}, nil)
}

func (r *Basic) SetUp() { ctrl.NewControllerManagedBy(nil).For(&env.Secret{}).Complete(r) } // want `App is given an owner of type Secret`

// Full shares a pass with Basic, but is another reconciler.
type Full struct{ Basic }

func (r *Full) SetUp() {
	ctrl.NewControllerManagedBy(nil).For(&env.Secret{}).Owns(&env.App{}).Complete(r)
}
