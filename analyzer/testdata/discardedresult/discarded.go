package discardedresult

import (
	"example.com/operator/env"
	"example.com/operator/helper"
	"k8s.io/client-go/util/retry"
	ctrl "sigs.k8s.io/controller-runtime"
)

func blank() (ctrl.Result, error) {
	if _, err := helper.Wait(); err != nil { // want `Result of helper.Wait is discarded, but it can ask for a requeue \(discardedresult\)`
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, nil
}

func statements() {
	helper.Wait()         // want `is discarded`
	go helper.Wait()      // want `is discarded`
	defer helper.Wait()   // want `is discarded`
	helper.Pointer()      // want `Result of helper.Pointer is discarded`
	_, _ = helper.Ready() // want `Result of helper.Ready is discarded`
}

func inCallback() error {
	return retry.RetryOnConflict(func() error {
		_, err := helper.Wait() // want `is discarded`
		return err
	})
}

var inInitialiser = func() {
	helper.Wait() // want `is discarded`
}

func neverRequeues() error {
	_, err := helper.Never()
	return err
}

func requeuesAnyway() (ctrl.Result, error) {
	if _, err := helper.Wait(); err != nil {
		return ctrl.Result{}, err
	}
	return helper.Later, nil
}

func notReady() (bool, ctrl.Result) {
	if env.Cond() {
		return false, helper.Later
	}
	return true, ctrl.Result{}
}

func siblingImpliesIt() ctrl.Result {
	if ok, _ := notReady(); !ok {
		return helper.Later
	}
	return ctrl.Result{}
}

func callbackNeverMade() error {
	if res, _ := helper.Never(); res.Requeue {
		return retry.RetryOnConflict(func() error {
			_, err := helper.Wait()
			return err
		})
	}
	return nil
}
