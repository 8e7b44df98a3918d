package lostrequeue

import (
	"errors"
	"os"
	"reflect"
	"slices"
	"time"

	"example.com/operator/env"
	"example.com/operator/helper"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	kerrors "k8s.io/apimachinery/pkg/util/errors"
	"k8s.io/client-go/util/retry"
	"k8s.io/client-go/util/workqueue"
	ctrl "sigs.k8s.io/controller-runtime"
)

func returned() (ctrl.Result, error) {
	if res, err := helper.Wait(); err != nil || !res.IsZero() {
		return res, err
	}
	if res, err := helper.Pointer(); err != nil {
		return ctrl.Result{}, err
	} else if res != nil {
		return *res, nil
	}
	if res, _ := helper.Wait(); res.RequeueAfter >= 1 {
		return ctrl.Result{RequeueAfter: res.RequeueAfter}, nil
	}
	if out := step(); out.stop {
		return out.Result, nil
	}
	return helper.Wait()
}

func neverRequeues() (ctrl.Result, error) {
	if res, err := helper.Never(); err != nil {
		return res, err
	}
	return ctrl.Result{}, nil
}

func besideSentinel() (ctrl.Result, error) { return helper.Later, helper.ErrNextLoop }

func onlyBesideAnError() ctrl.Result {
	res, err := besideSentinel()
	env.Log.Error(err, "failed", "result", res)
	return ctrl.Result{}
}

func answeredOtherwise() (ctrl.Result, error) {
	res, _ := helper.Wait()
	switch {
	case res.IsZero():
	case env.Cond():
		return ctrl.Result{Requeue: true}, nil
	case env.Cond():
		return ctrl.Result{}, errors.New("not ready")
	case env.Cond():
		os.Exit(1)
	case env.Cond():
		fatal()
	default:
		panic("not ready")
	}
	return ctrl.Result{}, nil
}

func fatal() {
	defer env.Log.Info("never logged")
	os.Exit(1)
}

func phases() (ctrl.Result, error) {
	var res ctrl.Result
	errs := []error{}
	for _, phase := range []func() (ctrl.Result, error){helper.Wait, helper.Never} {
		next, err := phase()
		if err != nil {
			errs = append(errs, err)
		}
		if len(errs) > 0 {
			continue
		}
		res = helper.Lowest(res, next)
	}
	if len(errs) > 0 {
		return ctrl.Result{}, kerrors.NewAggregate(errs)
	}
	return res, nil
}

func aggregateAtTheEnd() (ctrl.Result, error) {
	var errs []error
	if err := env.Do(); err != nil {
		errs = append(errs, err)
	}
	res, _ := helper.Wait()
	if len(errs) == 0 {
		return res, nil
	}
	return ctrl.Result{}, kerrors.NewAggregate(errs)
}

type results struct {
	last ctrl.Result
	all  []ctrl.Result
}

func (r *results) add(res ctrl.Result) { r.all = append(r.all, res) }

func escapes(r *results, ch chan ctrl.Result, m map[int]ctrl.Result) (ctrl.Result, error) {
	r.last, _ = helper.Wait()
	a, _ := helper.Wait()
	r.add(a)
	b, _ := helper.Wait()
	ch <- b
	m[0], _ = helper.Wait()
	c, _ := helper.Wait()
	r.all = []ctrl.Result{c}
	if d, _ := helper.Wait(); reflect.DeepEqual(d, ctrl.Result{}) {
		env.Log.Info("empty")
	}
	return ctrl.Result{}, nil
}

func mergedThenEscapes(r *results) {
	res, _ := helper.Wait()
	r.last = helper.Lowest(res, helper.Later)
}

func fromCallback() (res ctrl.Result, err error) {
	err = retry.RetryOnConflict(func() error {
		res, err = helper.Wait()
		return err
	})
	return res, err
}

func flagFromCallback() (ctrl.Result, error) {
	again := false
	err := retry.RetryOnConflict(func() error {
		res, err := helper.Wait()
		if !res.IsZero() {
			again = true
		}
		return err
	})
	return ctrl.Result{Requeue: again}, err
}

func siblingDecides() (ctrl.Result, error) {
	ok, res := helper.Ready()
	if !ok {
		if env.Cond() {
			return ctrl.Result{}, nil
		}
		return res, nil
	}
	return ctrl.Result{}, nil
}

func fetch() (*env.App, ctrl.Result) {
	if env.Cond() {
		return nil, helper.Later
	}
	return &env.App{}, ctrl.Result{}
}

func nilSibling() ctrl.Result {
	if app, res := fetch(); app == nil {
		return res
	}
	return ctrl.Result{}
}

func translates() (bool, error) {
	res, err := helper.Wait()
	if err != nil || !res.IsZero() {
		return false, err
	}
	return true, nil
}

func translatesToDelay() time.Duration {
	res, _ := helper.Wait()
	return res.RequeueAfter
}

func flagAndCounter() (ctrl.Result, error) {
	again, pending := false, 0
	for range env.Items {
		if res, _ := helper.Wait(); !res.IsZero() {
			again = true
		}
		if res, _ := helper.Wait(); !res.IsZero() {
			pending++
		}
	}
	if again || pending > 0 {
		return helper.Later, nil
	}
	return ctrl.Result{}, nil
}

func polls() (ctrl.Result, error) {
	for {
		if res, err := helper.Wait(); res.IsZero() {
			return res, err
		}
		time.Sleep(time.Second)
	}
}

func queuesByHand(q workqueue.RateLimitingInterface) {
	if res, _ := helper.Wait(); !res.IsZero() {
		q.AddRateLimited("key")
	}
}

func defaultValue() (ctrl.Result, error) {
	res := helper.Later
	if env.Cond() {
		res = ctrl.Result{}
	}
	return res, nil
}

func deferredKeeps() (res ctrl.Result, err error) {
	defer func() {
		saved, saveErr := helper.Wait()
		if res.IsZero() && err == nil {
			res, err = saved, saveErr
		}
	}()
	return helper.Wait()
}

func keepLowest(res *ctrl.Result, next ctrl.Result) { *res = helper.Lowest(*res, next) }

func throughPointer() (res ctrl.Result) {
	next, _ := helper.Wait()
	keepLowest(&res, next)
	return res
}

func mergesUnknown(r *results) ctrl.Result {
	res, _ := helper.Wait()
	return helper.Lowest(r.last, res)
}

func returnsFromRangeOverFunc() (ctrl.Result, error) {
	for range slices.Values(env.Items) {
		if res, err := helper.Wait(); err != nil || !res.IsZero() {
			return res, err
		}
	}
	return ctrl.Result{}, nil
}

func sameConditionTwice(enabled bool) (res ctrl.Result) {
	if enabled {
		res, _ = helper.Wait()
	}
	if !enabled {
		return ctrl.Result{}
	}
	return res
}

func zeroDelay(d time.Duration) ctrl.Result {
	res := ctrl.Result{RequeueAfter: d}
	if d > 0 {
		return res
	}
	return ctrl.Result{}
}

func cannotFail() error { return nil }

func branchThatCannotBeTaken() (ctrl.Result, error) {
	res, _ := helper.Wait()
	if err := cannotFail(); err != nil {
		return ctrl.Result{}, nil
	}
	return res, nil
}

// Result is not controller-runtime's, whatever its name and fields.
type Result struct{ Requeue bool }

func lookalike() Result {
	res := func() Result { return Result{Requeue: true} }()
	env.Log.Info("own", "result", res)
	return Result{}
}

func goneOnExit() (res ctrl.Result, err error) {
	defer func() {
		if err := env.Client.Update(env.Ctx, &env.App{}); apierrors.IsNotFound(err) { // want `any other falls through`
			res = ctrl.Result{}
		}
	}()
	return helper.Wait()
}

func (r *results) combine(res ctrl.Result) {
	if res.Requeue {
		r.last.Requeue = true
	}
}

func retryIfAsked(q workqueue.RateLimitingInterface, res *ctrl.Result) {
	if !res.IsZero() {
		q.AddRateLimited("key")
	}
}

func accumulatesWithoutCopying(r *results, q workqueue.RateLimitingInterface) (ctrl.Result, error) {
	if res, _ := helper.Pointer(); res != nil {
		r.combine(*res)
	}
	res, err := helper.Pointer()
	retryIfAsked(q, res)
	return ctrl.Result{}, err
}

func loopRanSoNotEmpty(pending []string) (ctrl.Result, error) {
	var res ctrl.Result
	for range pending {
		res = ctrl.Result{Requeue: true}
	}
	if len(pending) == 0 {
		return ctrl.Result{}, nil
	}
	return res, nil
}

func notEmptySoLoopRuns() (out ctrl.Result, err error) {
	res, err := helper.Wait()
	for range []string{"a", "b"} {
		out = res
	}
	return out, err
}

func arraySoLoopRuns(names [2]string) (out ctrl.Result, err error) {
	res, err := helper.Wait()
	for range names {
		out = res
	}
	return out, err
}

type tally struct{}

func (*tally) sum() (ctrl.Result, error) { return helper.Wait() }

func askedAgain(t *tally) (ctrl.Result, error) {
	if res, err := t.sum(); err != nil {
		return res, err
	}
	res, _ := t.sum()
	return res, nil
}
