package contracts

import (
	"example.com/library"
	"example.com/operator/env"
	"example.com/operator/helper"
	ctrl "sigs.k8s.io/controller-runtime"
)

type stage interface{ run() (ctrl.Result, error) }

type (
	quietStage   struct{}
	waitingStage struct{}
)

func (quietStage) run() (ctrl.Result, error)   { return ctrl.Result{}, fetch() }
func (waitingStage) run() (ctrl.Result, error) { return helper.Wait() }

func fetch() error { return library.Fetch(env.Ctx, env.Client) }

type pipeline struct {
	quiet, mixed []stage
	never, waits func() (ctrl.Result, error)
	Exported     func() (ctrl.Result, error)
	byName       map[string]func() error
}

func newPipeline(never func() (ctrl.Result, error)) *pipeline {
	p := &pipeline{quiet: []stage{quietStage{}}, never: never, waits: helper.Never, Exported: helper.Never}
	p.mixed = append(p.mixed, quietStage{}, waitingStage{})
	p.byName = map[string]func() error{}
	p.byName["fetch"] = fetch
	return p
}

func rewire() { newPipeline(helper.Never).waits = helper.Wait }

var table = []struct{ run func() (ctrl.Result, error) }{{helper.Never}, {quietStage{}.run}}

func closure() func() (ctrl.Result, error) {
	return func() (ctrl.Result, error) { return ctrl.Result{}, env.Do() }
}

func (p *pipeline) discards() {
	for _, s := range p.quiet {
		s.run()
	}
	for _, s := range p.mixed {
		s.run() // want `Result of stage.run is discarded`
	}
	for _, step := range table {
		step.run()
	}
	p.never()
	p.waits()    // want `Result of waits is discarded`
	p.Exported() // want `Result of Exported is discarded`
	closure()()
	library.Quiet()()
	library.Waiting()() // want `Result of a function value is discarded`
}

func (p *pipeline) swallows(store library.Store) (ctrl.Result, error) {
	if _, err := p.quiet[0].run(); err != nil {
		return ctrl.Result{}, nil // want `API error from stage.run`
	}
	if err := p.byName[env.Items[0]](); err != nil {
		return ctrl.Result{}, nil // want `API error from a function value`
	}
	if err := store.Load(); err != nil {
		return ctrl.Result{}, nil // want `API error from Store.Load`
	}
	if err := store.Parse(); err != nil {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, nil
}
