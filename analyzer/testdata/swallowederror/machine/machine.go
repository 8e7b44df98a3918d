// Package machine has states that name the next one.
package machine

import (
	"example.com/operator/env"
	ctrl "sigs.k8s.io/controller-runtime"
)

type state func() (state, *ctrl.Result, error)

func saveThen(res *ctrl.Result) state {
	return func() (state, *ctrl.Result, error) { return nil, res, env.Do() }
}

func create() (state, *ctrl.Result, error) {
	if err := env.Client.Create(env.Ctx, new(env.App)); err != nil {
		return saveThen(&ctrl.Result{Requeue: true}), nil, nil
	}
	if err := env.Client.Update(env.Ctx, new(env.App)); err != nil {
		return nil, nil, nil // want `API error from Client.Update is answered`
	}
	return saveThen(nil), nil, nil
}

type machine struct{ next state }

func (m *machine) run() (res *ctrl.Result, err error) {
	for m.next != nil && err == nil {
		m.next, res, err = m.next()
	}
	return res, err
}
