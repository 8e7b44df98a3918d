package swallowederror

import (
	"errors"
	"fmt"
	"strings"

	"example.com/library"
	"example.com/operator/env"
	"example.com/operator/helper"
	"go.uber.org/multierr"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/util/retry"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

func get() error { return env.Client.Get(env.Ctx, env.Key, &env.Secret{}) }

func wrapped() error {
	if err := library.Fetch(env.Ctx, env.Client); err != nil {
		return fmt.Errorf("fetch: %w", err)
	}
	return nil
}

func sources() (ctrl.Result, error) {
	if err := env.Client.Get(env.Ctx, env.Key, &env.App{}); err != nil {
		env.Log.Error(err, "failed")
		return ctrl.Result{}, nil // want `API error from Client.Get is answered with no error and no requeue.* \(swallowederror\)`
	}
	if err := wrapped(); err != nil {
		return ctrl.Result{}, nil // want `API error from wrapped`
	}
	if _, err := env.Secrets.Get(env.Ctx, "name", metav1.GetOptions{}); err != nil {
		return ctrl.Result{}, nil // want `API error from SecretInterface.Get`
	}
	if _, err := env.Lister.Get("name"); err != nil {
		return ctrl.Result{}, nil // it can only be NotFound
	}
	if err := retry.RetryOnConflict(get); err != nil {
		return ctrl.Result{}, nil // want `API error from retry.RetryOnConflict`
	}
	if err := env.Do(); err != nil {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, nil
}

func failedTest() (ctrl.Result, error) {
	if err := get(); apierrors.IsConflict(err) {
		return helper.Later, nil
	} else if err != nil {
		return ctrl.Result{}, nil // want `API error from get`
	}
	if err := get(); client.IgnoreNotFound(err) != nil {
		return ctrl.Result{}, nil // want `API error from get`
	}
	if err := get(); err != nil {
		if apierrors.IsNotFound(err) {
			env.Log.Info("gone")
		} else {
			env.Log.Error(err, "failed")
		}
		return ctrl.Result{}, nil // want `API error from get`
	}
	return ctrl.Result{}, nil
}

func verify() (ctrl.Result, error) {
	if err := get(); !apierrors.IsNotFound(err) {
		return ctrl.Result{}, err
	}
	return helper.Later, nil
}

func oneBranchForBoth() (ctrl.Result, error) {
	res, err := verify()
	if err != nil || !res.IsZero() {
		return res, nil // want `API error from verify`
	}
	return ctrl.Result{}, nil
}

func isGone(err error) bool { return apierrors.IsNotFound(err) || apierrors.IsForbidden(err) }

var isFatal func(error) bool

func classified(n int) (ctrl.Result, error) {
	err := get()
	if err == nil {
		return ctrl.Result{}, nil
	}
	var status *apierrors.StatusError
	switch {
	case n == 0:
		return ctrl.Result{}, client.IgnoreNotFound(multierr.Append(env.Do(), err))
	case apierrors.IsNotFound(fmt.Errorf("%w", err)):
		return ctrl.Result{}, nil
	}
	if err := get(); err != nil {
		if errors.Is(err, helper.ErrNextLoop) || errors.As(err, &status) || isGone(err) ||
			apierrors.ReasonForError(err) == metav1.StatusReasonInvalid || strings.Contains(err.Error(), "gone") {
			return ctrl.Result{}, nil
		}
		return ctrl.Result{}, errors.New("failed")
	}
	if err := get(); err != nil && !isFatal(err) {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, err
}

func handled(last *error) (ctrl.Result, error) {
	if err := get(); err != nil {
		return helper.Later, nil
	}
	if err := get(); err != nil {
		*last = err
		return ctrl.Result{}, nil
	}
	if err := get(); err != nil {
		if env.Cond() { // shutting down
			return ctrl.Result{}, nil
		}
		return ctrl.Result{}, err
	}
	if err := get(); err != nil {
		env.Log.Error(err, "best effort")
	}
	return ctrl.Result{}, nil
}

func sendsEvent(events chan<- string) (ctrl.Result, error) {
	if err := env.Client.Update(env.Ctx, &env.App{}); err != nil {
		events <- "again"
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, nil
}

func goneOnExit() (_ ctrl.Result, failure error) {
	defer func() {
		if err := get(); apierrors.IsNotFound(err) {
			failure = nil
		}
	}()
	if err := get(); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, nil
}
