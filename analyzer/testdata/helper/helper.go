// Package helper holds contracts that the cases use from another package.
package helper

import (
	"errors"
	"fmt"
	"time"

	"example.com/library"
	"example.com/operator/env"
	ctrl "sigs.k8s.io/controller-runtime"
)

var (
	Later       = ctrl.Result{RequeueAfter: time.Minute}
	Changing    = ctrl.Result{RequeueAfter: time.Minute}
	ErrNextLoop = errors.New("next loop")
)

func Reset() { Changing = ctrl.Result{} }

// Wait returns a delay, an error, or neither.
func Wait() (ctrl.Result, error) {
	if err := env.Do(); err != nil {
		return ctrl.Result{}, err
	}
	if env.Cond() {
		return ctrl.Result{RequeueAfter: time.Second}, nil
	}
	return ctrl.Result{}, nil
}

// Never does not requeue.
func Never() (ctrl.Result, error) { return ctrl.Result{}, env.Do() }

func Pointer() (*ctrl.Result, error) {
	if env.Cond() {
		return &ctrl.Result{Requeue: true}, nil
	}
	return nil, env.Do()
}

func Ready() (bool, ctrl.Result) {
	if env.Cond() {
		return true, ctrl.Result{}
	}
	return env.Cond(), Later
}

func Job() library.Job { return library.Job{} }

func Lowest(a, b ctrl.Result) ctrl.Result {
	switch {
	case a.IsZero():
		return b
	case b.IsZero(), a.RequeueAfter < b.RequeueAfter:
		return a
	}
	return b
}

// Report clears the error beside a requeue.
func Report(res ctrl.Result, err error) (ctrl.Result, error) {
	if err != nil && !res.IsZero() {
		env.Log.Error(err, "retrying")
		return res, nil
	}
	return res, err
}

func RequeueWithError(err error) (ctrl.Result, error) { return Later, err }

// Timed returns what its callback does.
func Timed(f func() (ctrl.Result, error)) (ctrl.Result, error) {
	defer env.Log.Info("done")
	return f()
}

func Wrap(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("wrapped: %w", err)
}

// Getter returns a function whose first result has leaves only once T is known.
func Getter[T any](get func() (T, error)) func() (T, error) {
	return func() (T, error) { return get() }
}
