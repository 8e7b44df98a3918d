package carriers

import (
	"time"

	"example.com/operator/carriers/verdict"
	"example.com/operator/env"
	ctrl "sigs.k8s.io/controller-runtime"
)

func step() verdict.Step {
	if env.Cond() {
		return verdict.Wait(time.Minute)
	}
	return verdict.Next()
}

func store() verdict.Step {
	if err := env.Client.Create(env.Ctx, new(env.App)); err != nil {
		return verdict.Fail(err)
	}
	if err := env.Client.Update(env.Ctx, new(env.App)); err != nil {
		return verdict.Next() // want `API error from .*Update is answered with no error`
	}
	return verdict.Next()
}

func structs() (ctrl.Result, error) {
	if s := step(); !s.OK() {
		return s.Out()
	}
	if s := store(); !s.OK() {
		return s.Out()
	}
	if s := step(); !s.OK() { // want `requeue from step is tested, then an empty Result`
		return verdict.Next().Out()
	}
	if s := store(); !s.OK() {
		return ctrl.Result{}, nil // want `API error from store is answered with no error`
	}
	step()  // want `Result of step is discarded, but it can ask for a requeue`
	store() // want `Result of store is discarded, but it can hold an error`
	return verdict.Next().Out()
}

func verdictThatCannotBeWorkedOut() (ctrl.Result, error) {
	if s := step(); s.Soon(len(env.Items)) {
		return s.Out()
	}
	return ctrl.Result{}, nil
}

func unknownStep(run func() verdict.Step) (ctrl.Result, error) {
	if s := run(); !s.OK() {
		return s.Out()
	}
	return ctrl.Result{}, nil
}

func withoutRetry() (ctrl.Result, error) {
	func() verdict.Step { return verdict.Wait(time.Minute).WithoutRetry() }()
	return ctrl.Result{}, nil
}

func act(n int) verdict.Action {
	switch err := env.Client.Create(env.Ctx, new(env.App)); {
	case err != nil:
		return verdict.Failed(err)
	case n > 2:
		return verdict.Later(15) // want `the delay passed to verdict.Later has no unit`
	}
	return verdict.Proceed()
}

func promoted() verdict.Action {
	if env.Cond() {
		return verdict.Saved()
	}
	return verdict.Proceed()
}

func computed() verdict.Action {
	if env.Cond() {
		return verdict.Seconds(15)
	}
	return verdict.Proceed()
}

func interfaces() (ctrl.Result, error) {
	for _, run := range []func() verdict.Action{promoted, computed} {
		if a := run(); a.Ends() {
			return a.Out()
		}
	}
	if a := act(len(env.Items)); a.Ends() {
		return a.Out()
	}
	if a := act(3); a.Ends() { // want `requeue from act is tested`
		return ctrl.Result{}, nil
	}
	promoted() // want `Result of promoted is discarded`
	computed() // want `Result of computed is discarded`
	return ctrl.Result{}, nil
}

func again() *verdict.Again {
	if env.Cond() {
		return verdict.Because("not ready")
	}
	return nil
}

func wrongError() *verdict.Again {
	err := env.Do()
	if err != nil {
		return &verdict.Again{Err: err}
	}
	if later := env.Do(); later != nil {
		return &verdict.Again{Err: err} // want `nilerror`
	}
	if err := env.Client.Create(env.Ctx, new(env.App)); err != nil {
		return &verdict.Again{Reason: "cannot create"}
	}
	return nil
}

func pointers() (ctrl.Result, error) {
	if a := again(); a != nil {
		return verdict.Process(a)
	}
	if a := again(); a != nil { // want `requeue from again is tested`
		env.Log.Info(a.Reason)
	}
	return ctrl.Result{}, nil
}

func status() verdict.Status {
	if env.Cond() {
		return verdict.Pending
	}
	return verdict.Settled
}

func enums() ctrl.Result {
	if s := status(); s != verdict.Settled {
		return s.Result()
	}
	status() // want `Result of status is discarded`
	return verdict.Settled.Result()
}

func await() ctrl.Result {
	if env.Cond() {
		return ctrl.Result{RequeueAfter: time.Minute}
	}
	return ctrl.Result{}
}

func gather() *verdict.Results { return verdict.New().Add(await()).Fail(env.Do()) }

func accumulated() (ctrl.Result, error) {
	all := verdict.New()
	all.Add(await())
	all.Merge(gather())
	if err := env.Client.Create(env.Ctx, new(env.App)); err != nil {
		all.Fail(err)
	}
	return all.Merge(gather()).Out()
}

func accumulatedInVain() (ctrl.Result, error) {
	all := verdict.New()
	all.Merge(gather()) // want `requeue from gather is not returned`
	all.Merge(gather())
	return verdict.New().Out()
}

type conditions struct{ message string }

func (c *conditions) setFrom(s verdict.Step) *conditions {
	c.message = s.Message()
	return c
}

func describedAndDropped(c *conditions) (ctrl.Result, error) {
	if s := step(); !s.OK() { // want `requeue from step is tested`
		c.setFrom(s)
		return ctrl.Result{}, nil
	}
	if s := step(); !s.OK() { // want `requeue from step is tested`
		c.message = s.Message()
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, nil
}

func handedOn(retry *time.Duration) (ctrl.Result, error) {
	if s := step(); !s.OK() {
		*retry = s.Delay()
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, nil
}

// The poll stands in for a requeue, but not for an error.
func discardedUnderPoll() (ctrl.Result, error) {
	step()
	store() // want `Result of store is discarded, but it can hold an error`
	return verdict.Wait(time.Hour).Out()
}

func discardedBeforeAnotherRequeue(all *verdict.Results) {
	gather() // want `Result of gather is discarded, but it can hold an error`
	all.Add(ctrl.Result{RequeueAfter: time.Hour})
}

func discardedWhileFailing() (ctrl.Result, error) {
	if err := env.Do(); err != nil {
		store()
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, nil
}

func discardedBesideOtherErrors(all *verdict.Results) *verdict.Results {
	gather() // want `Result of gather is discarded`
	return all
}

func save() *verdict.Results {
	all := verdict.New()
	if err := env.Client.Create(env.Ctx, new(env.App)); err != nil {
		return all.Fail(err)
	}
	return all
}

func mergedAndLeftBehind() *verdict.Results {
	all := verdict.New()
	saved := save()
	all.Merge(saved)
	if saved.Failed() {
		return verdict.New() // want `API error from save is answered with no error`
	}
	return all
}

func saveMany() *verdict.Results {
	all := save()
	all.Merge(save()).Add(await())
	return all
}

func leftBehindInALongFunction() *verdict.Results {
	a, b, c, d := saveMany(), saveMany(), saveMany(), saveMany() // want `requeue from saveMany`
	saved := save()
	if saved.Failed() {
		return verdict.New() // want `API error from save is answered with no error`
	}
	return a.Merge(b).Merge(c).Merge(d)
}
