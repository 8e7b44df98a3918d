package droppederror

import (
	"context"
	"time"

	"example.com/operator/env"
	ctrl "sigs.k8s.io/controller-runtime"
)

type Poller struct{}

func (Poller) label(ctx context.Context) error {
	if err := env.Client.Update(ctx, app); err != nil {
		env.Log.Error(err, "cannot label")
	}
	return nil
}

func (Poller) save(ctx context.Context) error {
	err := env.Client.Create(ctx, &env.Secret{}) // want `is overwritten`
	err = env.Client.Update(ctx, app)
	return err
}

func (r Poller) Reconcile(ctx context.Context, _ ctrl.Request) (ctrl.Result, error) {
	if err := r.label(ctx); err != nil {
		return ctrl.Result{}, err
	}
	if err := r.save(ctx); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{RequeueAfter: time.Minute}, nil
}

func (r Poller) setup() { ctrl.NewControllerManagedBy(nil).For(app).Complete(r) }
