package swallowederror

import (
	"context"

	"example.com/operator/env"
	"k8s.io/client-go/util/workqueue"
	ctrl "sigs.k8s.io/controller-runtime"
)

type controller struct {
	queue   workqueue.TypedRateLimitingInterface[string]
	handler func(string) error
}

func (c *controller) start() { c.handler = c.sync }

func (c *controller) work() {
	if key, shutdown := c.queue.Get(); !shutdown {
		env.Log.Error(c.handler(key), "synced")
		c.queue.Done(key)
	}
}

func (c *controller) sync(string) error {
	if err := get(); err != nil {
		return nil // want `API error from get`
	}
	return bestEffort()
}

func (c *controller) ReconcileKind(context.Context, *env.App) error {
	if err := get(); err != nil {
		return nil // want `API error from get`
	}
	return nil
}

func helperWithNoResult() error {
	if err := env.Client.Update(env.Ctx, &env.App{}); err != nil {
		return nil // want `API error from Client.Update`
	}
	if err := get(); err != nil {
		return nil // no controller shows that this matters
	}
	return env.Do()
}

func fallsBack() (ctrl.Result, error) {
	if err := get(); err == nil {
		return ctrl.Result{}, nil
	}
	if err := env.Client.Update(env.Ctx, &env.App{}); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, nil
}

func bestEffort() error {
	if err := env.Client.Update(env.Ctx, &env.App{}); err != nil {
		return nil // best effort
	}
	return env.Do()
}

func twoErrors() (ctrl.Result, error, error) {
	if err := get(); err != nil {
		return ctrl.Result{}, err, nil
	}
	return ctrl.Result{}, nil, env.Do()
}

func backOff(error) ctrl.Result {
	if env.Cond() {
		return ctrl.Result{}
	}
	return ctrl.Result{Requeue: true}
}

func helperDecides() (ctrl.Result, error) {
	if err := get(); err != nil {
		return backOff(err), nil
	}
	return ctrl.Result{}, nil
}

func helperThatNamesTheWrongError() error {
	err := env.Do()
	if err != nil {
		return err
	}
	if getErr := get(); getErr != nil {
		return err // want `API error from get`
	}
	return nil
}

func skipsOnPurpose() (ctrl.Result, error) {
	if err := env.Client.Update(env.Ctx, &env.App{}); err != nil {
		// Skip it, rather than retrying for ever.
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, env.Do()
}
