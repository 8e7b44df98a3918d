package carriers

import (
	"cmp"

	"example.com/operator/env"
	"example.com/operator/helper"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

type pass struct {
	app *env.App
	res ctrl.Result
}

func inField() ctrl.Result {
	var kept, lost pass
	if kept.res = await(); !kept.res.IsZero() {
		return kept.res
	}
	lost.res = await() // want `requeue from await is not returned`
	return ctrl.Result{}
}

func (p *pass) forCaller() { p.res = await() }

func inSlice() ctrl.Result {
	var kept, lost []ctrl.Result
	for range env.Items {
		kept = append(kept, await())
	}
	for _, res := range kept {
		if !res.IsZero() {
			return res
		}
	}
	lost = append(lost, await()) // want `requeue from await is`
	env.Log.Info("done", "steps", len(lost))
	return ctrl.Result{}
}

func first(all ...ctrl.Result) ctrl.Result {
	for _, res := range all {
		if !res.IsZero() {
			return res
		}
	}
	return ctrl.Result{}
}

func anyAsks(all ...ctrl.Result) bool {
	for _, res := range all {
		if !res.IsZero() {
			return true
		}
	}
	return false
}

func variadic() ctrl.Result {
	if res := first(await(), await()); !res.IsZero() {
		return res
	}
	if anyAsks(await(), await()) {
		return ctrl.Result{Requeue: true}
	}
	return ctrl.Result{}
}

func variadicLost() ctrl.Result {
	first(await()) // want `requeue from await is`
	return ctrl.Result{}
}

func timed[T any](run func() T) T { return run() }

func orElse[T any](p *T, fallback T) T {
	if p != nil {
		return *p
	}
	return fallback
}

func generic() ctrl.Result {
	if res := cmp.Or(await(), await()); !res.IsZero() {
		return res
	}
	if res := await(); env.Cond() {
		return orElse(&res, ctrl.Result{})
	} else if !res.IsZero() {
		return res
	}
	return timed(await)
}

func genericLost() ctrl.Result {
	timed(await)                   // want `Result of timed is discarded`
	cmp.Or(await(), ctrl.Result{}) // want `requeue from await is not returned`
	return ctrl.Result{}
}

func closureOfGeneric(poll func(func() (bool, error)), get func() (bool, error)) error {
	poll(helper.Getter(get))
	return nil
}

func goneMeanwhile() (ctrl.Result, error) {
	all := []ctrl.Result{await()}
	if err := env.Client.Update(env.Ctx, new(env.App)); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	return first(all...), nil
}
