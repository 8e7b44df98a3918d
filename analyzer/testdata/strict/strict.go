package strict

import (
	"example.com/operator/env"
	"example.com/operator/helper"
	ctrl "sigs.k8s.io/controller-runtime"
)

func possible() (ctrl.Result, error) {
	return helper.Later, env.Do() // want `beside an error that may be non-nil`
}

func forwards() (ctrl.Result, error) { return possible() }

func patchOnExit() (_ ctrl.Result, err error) {
	defer func() {
		if patchErr := env.Do(); patchErr != nil {
			err = patchErr
		}
	}()
	return helper.Wait() // want `beside an error that a deferred function can add`
}

func discards() {
	helper.Never() // want `^Result of helper.Never is discarded \(`
	helper.Wait()  // want `discarded, but it can ask for a requeue`
}

func cannotFail() error { return nil }

func fine() (ctrl.Result, error) {
	if env.Cond() {
		return helper.Later, cannotFail()
	}
	return helper.Wait()
}
