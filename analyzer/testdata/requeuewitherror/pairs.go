package requeuewitherror

import (
	"errors"
	"fmt"
	"io/fs"
	"time"

	"example.com/library"
	"example.com/library/fail"
	"example.com/operator/env"
	"example.com/operator/helper"
	pkgerrors "github.com/pkg/errors"
	"go.uber.org/multierr"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	kerrors "k8s.io/apimachinery/pkg/util/errors"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

var later = ctrl.Result{RequeueAfter: time.Minute}

type notReady struct{}

func (*notReady) Error() string { return "not ready" }

func newNotReady() error { return &notReady{} }

func tested() (ctrl.Result, error) {
	if err := env.Do(); err != nil {
		return ctrl.Result{RequeueAfter: time.Second}, err // want `^RequeueAfter is returned beside an error; controller-runtime ignores the delay and retries with backoff \(requeuewitherror\)`
	}
	if err := env.Do(); apierrors.IsNotFound(err) {
		return ctrl.Result{Requeue: true}, err // want `^Requeue is returned beside an error`
	}
	if err := env.Do(); errors.Is(err, fs.ErrNotExist) {
		return later, err // want `beside an error`
	}
	var pathErr *fs.PathError
	if err := env.Do(); errors.As(err, &pathErr) {
		return later, pathErr // want `beside an error`
	}
	if err, ok := errors.AsType[*fs.PathError](env.Do()); ok {
		return later, err // want `beside an error`
	}
	err := env.Do()
	switch err.(type) {
	case *notReady:
		return later, err // want `beside an error`
	}
	return ctrl.Result{}, nil
}

func fresh(n int) (ctrl.Result, error) {
	switch n {
	case 0:
		return later, errors.New("failed") // want `beside an error`
	case 1:
		return later, fmt.Errorf("failed: %w", env.Do()) // want `beside an error`
	case 2:
		return later, &notReady{} // want `beside an error`
	case 3:
		return later, apierrors.NewBadRequest("bad") // want `beside an error`
	case 4:
		return later, newNotReady() // want `beside an error`
	case 5:
		return later, pkgerrors.Errorf("failed") // want `beside an error`
	}
	return later, reconcile.TerminalError(env.Do()) // want `beside a terminal error; controller-runtime ignores it and does not retry at all`
}

func wrapped(n int) (ctrl.Result, error) {
	err := env.Do()
	if err == nil {
		return later, helper.Wrap(pkgerrors.Wrap(errors.Join(err, nil), "nil"))
	}
	switch n {
	case 0:
		return later, pkgerrors.Wrap(err, "failed") // want `beside an error`
	case 1:
		return later, errors.Join(env.Do(), err) // want `beside an error`
	case 2:
		return later, multierr.Append(nil, err) // want `beside an error`
	case 3:
		return later, kerrors.NewAggregate([]error{err}) // want `beside an error`
	case 4:
		return later, fail.Because(err) // want `beside an error`
	case 5:
		return later, both(env.Do(), err) // want `beside an error`
	case 6:
		return later, fmt.Errorf("%w", reconcile.TerminalError(err)) // want `beside a terminal error`
	}
	return later, helper.Wrap(err) // want `beside an error`
}

func both(a, b error) error { return errors.Join(a, b) }

func onlyPossible(n int) (ctrl.Result, error) {
	err := env.Do()
	switch n {
	case 0:
		return later, helper.Wrap(err)
	case 1:
		return later, mayFail()
	case 2:
		return helper.RequeueWithError(err)
	case 3:
		if err != nil {
			return later, client.IgnoreNotFound(err)
		}
	}
	return later, err
}

func mayFail() error {
	if err := env.Do(); err != nil {
		return err
	}
	return nil
}

func testedByCaller() (ctrl.Result, error) {
	res, err := possible()
	if err != nil {
		return res, err
	}
	return res, nil
}

func possible() (ctrl.Result, error) { return later, env.Do() }

func cannotFail() error { return nil }

func cannotFailYet() (ctrl.Result, error) {
	if err := cannotFail(); err != nil {
		return later, err // want `beside an error`
	}
	return later, cannotFail()
}

func neverBoth(step func() (ctrl.Result, error), s struct{ res ctrl.Result }) (ctrl.Result, error) {
	if res, err := library.Ensure(); err != nil || !res.IsZero() {
		return res, err
	}
	if res, err := step(); err != nil || !res.IsZero() {
		return res, err
	}
	if err := env.Do(); err != nil {
		return s.res, err
	}
	return ctrl.Result{Priority: new(1)}, errors.New("failed")
}

func earlierRequeue() (ctrl.Result, error) {
	res, _ := helper.Wait()
	if err := env.Do(); err != nil {
		return res, err // want `^RequeueAfter from helper.Wait is returned beside an error`
	}
	return res, nil
}

func DelayIsAParameter(d time.Duration) (string, *ctrl.Result, error) {
	if d <= 0 {
		return "", &ctrl.Result{RequeueAfter: d}, errors.New("no delay")
	}
	return "", &ctrl.Result{RequeueAfter: d}, errors.New("failed") // want `beside an error`
}

func handedToHelper() (ctrl.Result, error) {
	if err := env.Do(); err != nil {
		res, err := helper.RequeueWithError(err) // want `^helper.RequeueWithError returns RequeueAfter beside an error`
		return res, err
	}
	return helper.RequeueWithError(nil)
}

func forward(res ctrl.Result, err error) (ctrl.Result, error) { return res, err }

func forwardedByHelper() (ctrl.Result, error) {
	res, err := forward(later, errors.New("failed"))
	return res, err // want `beside an error`
}

func oneFinding() (ctrl.Result, error) {
	res, err := fresh(0)
	if err != nil {
		return res, fmt.Errorf("step: %w", err)
	}
	return helper.Timed(tested)
}

func fromAnotherModule() (ctrl.Result, error) {
	if _, err := library.Verify(); err != nil {
		return ctrl.Result{}, err
	}
	res, err := library.Verify() // want `^library.Verify returns RequeueAfter beside an error`
	if err != nil {
		return res, err
	}
	return ctrl.Result{}, nil
}

func deferredDefault() (res ctrl.Result, err error) {
	defer func() {
		if res.IsZero() {
			res.RequeueAfter = time.Hour // want `^a deferred function sets RequeueAfter beside an error`
		}
	}()
	if env.Cond() {
		return ctrl.Result{}, errors.New("failed")
	}
	return helper.Wait()
}

func patchOnExit() (res ctrl.Result, err error) {
	defer func() {
		if patchErr := env.Do(); patchErr != nil {
			err = errors.Join(err, patchErr)
		}
	}()
	return helper.Wait()
}

func mergeOnExit() (res ctrl.Result, err error) {
	defer func() {
		next, _ := helper.Wait()
		res = helper.Lowest(res, next)
	}()
	return helper.Wait()
}

func testedOnExit() (res ctrl.Result, err error) {
	defer func() {
		if err != nil {
			env.Log.Error(err, "failed")
		}
	}()
	return later, env.Do()
}

func wrappedOnExit() (res ctrl.Result, err error) {
	defer func() { err = helper.Wrap(err) }()
	return later, errors.New("failed") // want `beside an error`
}

func clearedOnExit() (res ctrl.Result, err error) {
	defer func() { res, err = helper.Report(res, err) }()
	return later, errors.New("failed")
}

func recovers() (res ctrl.Result, err error) {
	defer func() {
		if r := recover(); r != nil {
			res, err = ctrl.Result{}, nil
		}
	}()
	return helper.Wait()
}

func builtFromTheError(build func(error) ctrl.Result) (ctrl.Result, error) {
	err := env.Do()
	res := build(err)
	if _, waiting := err.(*notReady); waiting || err == nil {
		return res, nil
	}
	return res, err
}

func freshErrorOfAPossibleOne() (ctrl.Result, error) {
	res, err := possible()
	return res, fmt.Errorf("step: %w", err) // want `from possible is returned beside an error`
}

func earlierRequeueInDeadBranch() (ctrl.Result, error) {
	res, _ := helper.Wait()
	if err := cannotFail(); err != nil {
		return res, err
	}
	return res, nil
}

func otherKind(app *struct{ kind string }) (res ctrl.Result, err error) {
	if app.kind == "a" {
		res, err = helper.Wait()
	}
	if app.kind == "b" {
		if err := env.Do(); err != nil {
			return res, err
		}
	}
	return res, err
}

func sameKind(app *struct{ kind string }) (res ctrl.Result, err error) {
	if app.kind == "a" {
		res, err = helper.Wait()
	}
	if app.kind != "b" {
		if err := env.Do(); err != nil {
			return res, err // want `RequeueAfter from helper.Wait is returned beside an error`
		}
	}
	return res, err
}

func scaledZero() (ctrl.Result, error) {
	var delay time.Duration
	if err := env.Do(); err != nil {
		return ctrl.Result{RequeueAfter: delay * 3 / 2}, err
	}
	return ctrl.Result{}, nil
}

func findApp() (*env.App, error) {
	app := &env.App{}
	if err := env.Client.Get(env.Ctx, env.Key, app); err != nil {
		return nil, err
	}
	return app, nil
}

func nilComesWithTheError() (res ctrl.Result, err error) {
	app, err := findApp()
	if app != nil {
		res.Requeue = true
	}
	if err != nil {
		return res, err
	}
	return res, nil
}

func nilIsNoTestOfTheError() (ctrl.Result, error) {
	_, err := findApp()
	return ctrl.Result{Requeue: true}, err
}
