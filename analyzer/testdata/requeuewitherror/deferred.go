package requeuewitherror

import (
	"example.com/operator/env"
	ctrl "sigs.k8s.io/controller-runtime"
)

func resultsOfDeferredLiteral() (res ctrl.Result, err error) {
	defer func() (ctrl.Result, error) {
		if failed := env.Do(); failed != nil {
			return ctrl.Result{Requeue: true}, failed
		}
		return res, err
	}()
	return ctrl.Result{}, nil
}
