package requeuewitherror

import (
	"context"
	"errors"

	"example.com/operator/env"
	"example.com/operator/helper"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

type clears struct{}

func (c clears) Reconcile(context.Context, ctrl.Request) (ctrl.Result, error) {
	return helper.Report(c.outer())
}

func (c clears) outer() (ctrl.Result, error) { return c.inner() }

func (clears) inner() (ctrl.Result, error) { return later, errors.New("failed") }

type clearsByType struct{}

func (c clearsByType) Reconcile(context.Context, ctrl.Request) (ctrl.Result, error) {
	res, err := c.inner()
	var wait *notReady
	if errors.As(err, &wait) {
		return res, nil
	}
	return ctrl.Result{}, err
}

func (clearsByType) inner() (ctrl.Result, error) { return later, &notReady{} }

func keepsTheError() error {
	_, err := dropped()
	return err
}

func dropped() (ctrl.Result, error) {
	return later, errors.New("failed") // want `beside an error; a caller ignores it`
}

func panics() {
	if _, err := fatal(); err != nil {
		panic(err)
	}
}

func fatal() (ctrl.Result, error) {
	return later, errors.New("failed") // want `beside an error`
}

func nextLoop() (ctrl.Result, error) {
	if env.Cond() {
		return later, errors.Join(helper.ErrNextLoop, env.Do())
	}
	return later, helper.ErrNextLoop
}

type handlesSentinel struct{}

func (handlesSentinel) Reconcile(context.Context, ctrl.Request) (ctrl.Result, error) {
	res, err := nextLoop()
	return res, ignoreNextLoop(err)
}

func ignoreNextLoop(err error) error {
	if errors.Is(err, helper.ErrNextLoop) {
		return nil
	}
	return err
}

type leaksSentinel struct{}

func (leaksSentinel) Reconcile(context.Context, string) (ctrl.Result, error) {
	return nextLoop() // want `from nextLoop is returned beside helper.ErrNextLoop`
}

type beforeContexts struct{}

func (beforeContexts) Reconcile(ctrl.Request) (ctrl.Result, error) {
	return later, helper.ErrNextLoop // want `beside helper.ErrNextLoop`
}

var _ = reconcile.Func(func(context.Context, ctrl.Request) (ctrl.Result, error) {
	return nextLoop() // want `beside helper.ErrNextLoop`
})

// step has a caller in its package, so it is no entry point.
type step struct{}

func (step) Reconcile(context.Context, ctrl.Request) (ctrl.Result, error) { return nextLoop() }

func runStep() (ctrl.Result, error) { return step{}.Reconcile(env.Ctx, ctrl.Request{}) }

type clearsButForSidePaths struct{}

func (c clearsButForSidePaths) Reconcile(context.Context, ctrl.Request) (ctrl.Result, error) {
	res, err := c.inner()
	if err != nil && env.Cond() {
		return helper.Later, nil
	}
	if err := env.Do(); err != nil {
		return ctrl.Result{}, err
	}
	return helper.Report(res, err)
}

func (clearsButForSidePaths) inner() (ctrl.Result, error) { return later, errors.New("failed") }

func clearsSometimes() (ctrl.Result, error) {
	res, err := clearedSometimes()
	if env.Cond() {
		return res, nil
	}
	return ctrl.Result{}, err
}

func clearedSometimes() (ctrl.Result, error) {
	return later, errors.New("failed") // want `a caller ignores it`
}

func reportsSwapped() (ctrl.Result, error) { return helper.Report(swaps()) }

func swaps() (ctrl.Result, error) {
	_, err := swapped()
	return ctrl.Result{Requeue: true}, helper.Wrap(err)
}

func swapped() (ctrl.Result, error) { return later, errors.New("failed") }

func swapsThroughHelper() (ctrl.Result, error) {
	res, err := swappedByHelper()
	if env.Cond() {
		return res, nil
	}
	return helper.RequeueWithError(err) // want `helper.RequeueWithError returns`
}

func swappedByHelper() (ctrl.Result, error) {
	return later, errors.New("failed") // want `beside an error`
}
