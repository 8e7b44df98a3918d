// Package contracts discards Results to show which callees can ask for a requeue.
package contracts

import (
	"errors"
	"time"

	"example.com/library"
	"example.com/operator/env"
	"example.com/operator/helper"
	ctrl "sigs.k8s.io/controller-runtime"
)

func acrossModules() {
	library.Ensure()           // want `Result of library.Ensure is discarded`
	helper.Job().Run()         // want `Result of Job.Run is discarded`
	library.After(time.Second) // want `Result of library.After is discarded`
	library.After(0)
}

var (
	later    = ctrl.Result{RequeueAfter: time.Second}
	copied   = helper.Later
	pointer  = &ctrl.Result{Requeue: true}
	empty    ctrl.Result
	changing = ctrl.Result{Requeue: true}
)

func getLater() ctrl.Result           { return later }
func getCopied() ctrl.Result          { return copied }
func getPointer() *ctrl.Result        { return pointer }
func getEmpty() ctrl.Result           { return empty }
func getChanging() ctrl.Result        { return changing }
func getForeignChanging() ctrl.Result { return helper.Changing }

type holder struct {
	res   ctrl.Result
	delay time.Duration
	step  func() (ctrl.Result, error)
}

func (h holder) whole() ctrl.Result   { return h.res }
func (h holder) delayed() ctrl.Result { return ctrl.Result{RequeueAfter: h.delay} }

func variables(h holder) {
	changing.Requeue = false
	getLater()   // want `discarded`
	getCopied()  // want `discarded`
	getPointer() // want `discarded`
	getEmpty()
	getChanging()
	getForeignChanging()
	h.whole()
	h.delayed() // want `discarded`
}

func requeueIf(again bool) ctrl.Result {
	if again {
		return later
	}
	return ctrl.Result{}
}

func tables() {
	requeueIf(true)       // want `discarded`
	requeueIf(env.Cond()) // want `discarded`
	requeueIf(false)
	helper.Lowest(ctrl.Result{}, ctrl.Result{})
	helper.Report(ctrl.Result{}, errors.New("failed"))
}

func traced(f func() (ctrl.Result, error)) (ctrl.Result, error) { return helper.Timed(f) }

func callbacks(h holder) {
	helper.Timed(helper.Wait) // want `Result of helper.Timed is discarded`
	helper.Timed(h.step)      // want `discarded`
	traced(helper.Wait)       // want `discarded`
	helper.Timed(helper.Never)
	traced(helper.Never)
	helper.Timed(func() (ctrl.Result, error) { return ctrl.Result{}, nil })
}

type phase interface{ run() (ctrl.Result, error) }

type (
	waits struct{}
	idles struct{}
)

func (waits) run() (ctrl.Result, error) { return helper.Wait() }
func (idles) run() (ctrl.Result, error) { return helper.Never() }

func dynamic(p phase, h holder) {
	p.run()  // want `Result of phase.run is discarded`
	h.step() // want `Result of step is discarded`

	wait, idle := waits{}.run, idles{}.run
	wait() // want `Result of waits.run is discarded`
	idle()

	literal := func() ctrl.Result { return ctrl.Result{} }
	literal()

	for _, p := range []phase{idles{}, &idles{}} {
		p.run()
	}
	for _, p := range []phase{idles{}, waits{}} {
		p.run() // want `Result of waits.run is discarded`
	}
	for _, p := range append([]struct{ run func() (ctrl.Result, error) }{{helper.Never}}, struct{ run func() (ctrl.Result, error) }{idle}) {
		p.run()
	}
}

func oneTargetForBothCalls() (ctrl.Result, error) {
	step := func() (ctrl.Result, error) { return later, nil }
	if env.Cond() {
		step = helper.Never
	}
	step()
	return step()
}

func generic[T any](T) (ctrl.Result, error) { return helper.Wait() }

type box[T any] struct{}

func (box[T]) idle(T) ctrl.Result { return ctrl.Result{} }

func identity[T any](v T) T { return v }

func generics() ctrl.Result {
	generic(1) // want `Result of generic is discarded`
	box[error]{}.idle(nil)
	if res, _ := helper.Wait(); env.Cond() {
		return identity(res)
	} else if !res.IsZero() {
		return res
	}
	return ctrl.Result{}
}

func even(n int) ctrl.Result {
	if n == 0 {
		return ctrl.Result{}
	}
	return odd(n - 1)
}

func odd(n int) ctrl.Result {
	if n == 0 {
		return later
	}
	return even(n - 1)
}

func idleRecursion(n int) ctrl.Result {
	if n > 0 {
		return idleRecursion(n - 1)
	}
	return ctrl.Result{}
}

func recursion() {
	even(3) // want `Result of even is discarded`
	idleRecursion(3)
}

func byKind(obj any) ctrl.Result {
	switch obj.(type) {
	case *env.App, *env.Secret:
		return ctrl.Result{}
	}
	return later
}

func kinds(obj any) {
	byKind(&env.Secret{})
	byKind(&env.ConfigMap{}) // want `Result of byKind is discarded`
	byKind(obj)              // want `Result of byKind is discarded`
}
