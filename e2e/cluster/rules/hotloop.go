package rules

import (
	"context"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/predicate"

	"github.com/reconcilelint/reconcilelint/e2e/cluster/api"
	"github.com/reconcilelint/reconcilelint/e2e/cluster/step"
)

// Stamps notes in each pass when it ran.
type Stamps struct{ Base }

func (r *Stamps) Setup(mgr ctrl.Manager, wrap step.Wrap) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.App{}).Complete(wrap(r))
}

func (r *Stamps) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	app := &api.App{}
	if err := r.Get(ctx, req.NamespacedName, app); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	time.Sleep(time.Second) // the work
	app.Status.Checked = metav1.Now()
	return ctrl.Result{}, step.MarkReady(ctx, r, app)
}

type StampsMended struct{ Stamps }

func (r *StampsMended) Setup(mgr ctrl.Manager, wrap step.Wrap) error {
	return ctrl.NewControllerManagedBy(mgr).For(&api.App{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).Complete(wrap(r))
}
