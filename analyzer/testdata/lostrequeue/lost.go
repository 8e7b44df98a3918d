package lostrequeue

import (
	"fmt"
	"slices"
	"time"

	"example.com/library"
	"example.com/operator/env"
	"example.com/operator/helper"
	"github.com/pkg/errors"
	ctrl "sigs.k8s.io/controller-runtime"
)

func errorBranchOnly() (ctrl.Result, error) {
	res, err := helper.Wait() // want `requeue from helper.Wait is returned only on the error branch \(lostrequeue\)`
	if err != nil {
		return res, err
	}
	return ctrl.Result{}, nil
}

func overwritten() (ctrl.Result, error) {
	res, err := helper.Wait() // want `is overwritten before it is returned`
	if err != nil {
		return res, err
	}
	res, err = helper.Never()
	return res, err
}

func overwrittenInLoop() (res ctrl.Result, err error) {
	for range env.Items {
		res, err = helper.Wait() // want `is overwritten by the next turn of the loop`
		if err != nil {
			return res, err
		}
	}
	return res, nil
}

func overwrittenInDefer() (res ctrl.Result, err error) {
	defer func() {
		if env.Cond() {
			res, err = helper.Never()
		}
	}()
	return helper.Wait() // want `is overwritten by a deferred function`
}

func shadowed() (ctrl.Result, error) {
	var res ctrl.Result
	if env.Cond() {
		res, err := helper.Wait() // want `goes into a new res that shadows the one returned`
		if err != nil {
			return res, err
		}
	}
	return res, nil
}

func logged() (ctrl.Result, error) {
	res, err := helper.Wait() // want `is only logged`
	env.Log.WithValues("after", res.RequeueAfter.String()).Info(fmt.Sprint(res), "result", &res)
	logf("%v", res)
	return ctrl.Result{}, err
}

func logf(format string, args ...any) { fmt.Printf(format, args...) }

func wrongField() (ctrl.Result, error) {
	res, err := helper.Wait() // want `sets RequeueAfter, but only Requeue is tested`
	if err != nil || res.Requeue {
		return res, err
	}
	return ctrl.Result{}, nil
}

func wrongFieldCopied() (ctrl.Result, error) {
	res, err := helper.Wait() // want `requeue from helper.Wait`
	return ctrl.Result{Requeue: res.Requeue}, err
}

func testedThenEmpty() (ctrl.Result, error) {
	res, err := helper.Wait() // want `is tested, then an empty Result is returned`
	if err != nil {
		return ctrl.Result{}, err
	} else if (res != ctrl.Result{}) {
		return ctrl.Result{}, nil
	}
	return helper.Never()
}

func testedThenContinue() ctrl.Result {
	for range env.Items {
		if res, _ := helper.Wait(); !res.IsZero() { // want `is tested`
			continue
		}
	}
	return ctrl.Result{}
}

func localFlag() (ctrl.Result, error) {
	changed := false
	res, _ := helper.Wait() // want `is tested, then an empty Result is returned`
	if !res.IsZero() {
		changed = true
	}
	if changed {
		return ctrl.Result{}, nil
	}
	return helper.Later, nil
}

func noResultOfItsOwn() error {
	res, err := helper.Wait() // want `is tested, then success is returned`
	if res.RequeueAfter > 0 {
		return nil
	}
	return err
}

func laterUntestedError() (ctrl.Result, error) {
	res, err := helper.Wait() // want `only on the error branch`
	if err != nil {
		return res, err
	}
	return ctrl.Result{}, env.Client.Update(env.Ctx, &env.App{})
}

func assigned() (res ctrl.Result, err error) {
	if env.Cond() {
		res = ctrl.Result{RequeueAfter: time.Second} // want `requeue assigned to res is never returned`
	}
	return ctrl.Result{}, nil
}

func assignedField() (ctrl.Result, error) {
	var res ctrl.Result
	res.Requeue = true // want `requeue assigned to res`
	return ctrl.Result{}, nil
}

func priorityAsksForNothing() (ctrl.Result, error) {
	res, err := helper.Wait() // want `only on the error branch`
	if err != nil {
		return res, err
	}
	return ctrl.Result{Priority: new(1)}, nil
}

func pointer() (*ctrl.Result, error) {
	res, err := helper.Pointer() // want `requeue from helper.Pointer is returned only on the error branch`
	if err != nil {
		return res, err
	}
	return nil, nil
}

type outcome struct {
	ctrl.Result
	stop bool
}

func step() outcome {
	if env.Cond() {
		return outcome{Result: helper.Later, stop: true}
	}
	return outcome{}
}

func embedded() ctrl.Result {
	if out := step(); out.Requeue { // want `requeue from step sets RequeueAfter, but only Requeue is tested`
		return out.Result
	}
	return ctrl.Result{}
}

func third() (error, string, ctrl.Result) { return nil, "", library.Later }

func anyPlaceInTheTuple() (ctrl.Result, error) {
	err, _, res := third() // want `requeue from third`
	if err != nil {
		return res, err
	}
	return ctrl.Result{}, nil
}

func wrapsNil() (ctrl.Result, error) {
	err := env.Do()
	if err != nil {
		return ctrl.Result{}, err
	}
	return helper.Later, errors.Wrapf(err, "nil")
}

func afterWrapOfNil() (ctrl.Result, error) {
	if res, err := wrapsNil(); err != nil { // want `requeue from wrapsNil`
		return res, err
	}
	return ctrl.Result{}, nil
}

func mergedAndDropped() (ctrl.Result, error) {
	res, _ := helper.Wait() // want `requeue from helper.Wait`
	merged := helper.Lowest(ctrl.Result{}, res)
	env.Log.Info("merged", "result", merged)
	return ctrl.Result{}, nil
}

type status int

const (
	creating status = iota
	ready
)

func withStatus() (status, ctrl.Result) {
	if env.Cond() {
		return creating, helper.Later
	}
	return ready, ctrl.Result{}
}

func switchIsNoDecision() (res ctrl.Result) {
	for range env.Items {
		var s status
		s, res = withStatus() // want `overwritten by the next turn`
		switch s {
		case creating:
			env.Log.Info("creating")
		case ready:
			env.Log.Info("ready")
		}
	}
	return res
}

func rangeOverFunc() (ctrl.Result, error) {
	for range slices.Values(env.Items) {
		res, err := helper.Wait() // want `requeue from helper.Wait`
		if err != nil {
			return res, err
		}
	}
	return ctrl.Result{}, nil
}

func inClosure() (ctrl.Result, error) {
	var res ctrl.Result
	func() {
		res, _ = helper.Wait() // want `requeue from helper.Wait`
	}()
	env.Log.Info("done", "result", res)
	return ctrl.Result{}, nil
}

func emptyAggregate() (ctrl.Result, error) {
	var errs []error
	res, err := helper.Wait() // want `requeue from helper.Wait`
	if err != nil {
		errs = append(errs, err)
	}
	if len(errs) > 0 {
		return res, errs[0]
	}
	return ctrl.Result{}, nil
}

func returnedThenOverwritten() (res ctrl.Result, err error) {
	defer func() { res = ctrl.Result{} }()
	if next, _ := helper.Wait(); !next.IsZero() { // want `is overwritten by a deferred function`
		return next, nil
	}
	return
}

func loopMayNotRun(names []string) (out ctrl.Result, err error) {
	res, err := helper.Wait() // want `requeue from helper.Wait is not returned on every path`
	for range names {
		out = res
	}
	return out, err
}

// The SSA builder gives these names to cells of its own.
func namesMeanNothing() (ctrl.Result, error) {
	var complit ctrl.Result
	complit = ctrl.Result{Requeue: true} // want `requeue assigned to complit is never returned`
	_ = complit
	rangeindex := 1
	if res, _ := helper.Wait(); rangeindex == 1 {
		return res, nil
	}
	return ctrl.Result{}, nil
}
