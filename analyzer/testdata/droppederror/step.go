package droppederror

import (
	"example.com/operator/env"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

type Scope struct {
	Cluster struct{ Client client.Client }
}

// Only importers implement these.
type (
	Component interface {
		Reconcile(*Scope) (ctrl.Result, error)
		Finalize(*Scope) error
		Validate(*env.App) error
	}
	Reporter interface{ Report(*Scope) error }
)

func FinalizeAll(scope *Scope, components []Component) {
	for _, c := range components {
		if err := c.Finalize(scope); err != nil { // want `API error from Component.Finalize is only logged`
			env.Log.Error(err, "cannot finalize")
		}
	}
}

func GivenNoClient(c Component) error {
	if err := c.Validate(app); err != nil {
		env.Log.Error(err, "invalid")
	}
	return create()
}

func NoPartOfAPass(scope *Scope, r Reporter) error {
	if err := r.Report(scope); err != nil {
		env.Log.Error(err, "cannot report")
	}
	return create()
}
