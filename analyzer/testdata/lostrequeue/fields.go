package lostrequeue

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/operator/env"
	"example.com/operator/helper"
)

type spec struct {
	kind   string
	paused bool
	items  []string
}

func guardedByKind(s *spec) (res ctrl.Result, err error) {
	if s.kind == "a" {
		res, err = helper.Wait()
	}
	if s.kind == "b" {
		res, err = helper.Wait()
	}
	return res, err
}

func guardedByFlag(s spec) (res ctrl.Result, err error) {
	if !s.paused {
		res, err = helper.Wait()
	}
	if s.paused {
		return ctrl.Result{}, nil
	}
	return res, err
}

func guardedByLength(s *spec) (res ctrl.Result, err error) {
	if len(s.items) > 0 {
		res, err = helper.Wait()
	}
	if len(s.items) == 0 {
		return ctrl.Result{}, nil
	}
	return res, err
}

func guardedByGetter(obj metav1.Object) (res ctrl.Result, err error) {
	if obj.GetDeletionTimestamp().IsZero() {
		res, err = helper.Wait()
	}
	if !obj.GetDeletionTimestamp().IsZero() {
		res, err = helper.Wait()
	}
	return res, err
}

func guardsAgree(s *spec) (res ctrl.Result, err error) {
	if s.kind == "a" {
		res, err = helper.Wait() // want `is overwritten`
	}
	if s.kind != "b" {
		res, err = helper.Wait()
	}
	return res, err
}

func guardIsSet(s *spec) (res ctrl.Result, err error) {
	if s.kind == "a" {
		res, err = helper.Wait() // want `is overwritten`
		s.kind = "b"
	}
	if s.kind == "b" {
		res, err = helper.Wait()
	}
	return res, err
}

func guardOfAnotherObject(s, other *spec) (res ctrl.Result, err error) {
	if s.kind == "a" {
		res, err = helper.Wait() // want `is overwritten`
	}
	if other.kind == "b" {
		res, err = helper.Wait()
	}
	return res, err
}

func guardOfTheNextTurn(specs []spec) (out ctrl.Result, err error) {
	for _, s := range specs {
		if s.paused {
			return ctrl.Result{}, nil
		}
		if res, _ := helper.Wait(); !res.IsZero() { // want `requeue from helper.Wait`
			out = res
		}
	}
	return out, nil
}

func (s *spec) rename() { s.kind = "b" }
func (s *spec) pause()  { s.paused = true }

func pauseLater(s *spec) { s.pause() }

var hook func(*spec)

type pausable struct {
	env.App
	paused bool
}

func helperWritesAnotherField(s *spec) (res ctrl.Result, err error) {
	if !s.paused {
		res, err = helper.Wait()
	}
	s.rename()
	env.Log.Info("renamed", "spec", s)
	if s.paused {
		return ctrl.Result{}, nil
	}
	return res, err
}

func helperWritesTheField(s *spec) (res ctrl.Result, err error) {
	if !s.paused {
		res, err = helper.Wait() // want `requeue from helper.Wait`
	}
	pauseLater(s)
	if s.paused {
		return ctrl.Result{}, nil
	}
	return res, err
}

func unknownCodeMayWrite(s *spec) (res ctrl.Result, err error) {
	if !s.paused {
		res, err = helper.Wait() // want `requeue from helper.Wait`
	}
	hook(s)
	if s.paused {
		return ctrl.Result{}, nil
	}
	return res, err
}

func writtenThroughAlias(s *spec) (res ctrl.Result, err error) {
	if !s.paused {
		res, err = helper.Wait() // want `requeue from helper.Wait`
	}
	flag := &s.paused
	*flag = env.Cond()
	if s.paused {
		return ctrl.Result{}, nil
	}
	return res, err
}

func writtenByClosure(s *spec) (res ctrl.Result, err error) {
	if !s.paused {
		res, err = helper.Wait() // want `requeue from helper.Wait`
	}
	func() { s.paused = env.Cond() }()
	if s.paused {
		return ctrl.Result{}, nil
	}
	return res, err
}

func writtenByGoroutine(s *spec) (res ctrl.Result, err error) {
	if !s.paused {
		res, err = helper.Wait() // want `requeue from helper.Wait`
	}
	go func() { s.pause() }()
	if s.paused {
		return ctrl.Result{}, nil
	}
	return res, err
}

func rootIsReplaced(s, other *spec) (res ctrl.Result, err error) {
	if !s.paused {
		res, err = helper.Wait() // want `requeue from helper.Wait`
	}
	s = other
	if s.paused {
		return ctrl.Result{}, nil
	}
	return res, err
}

func readAgain(s *pausable) (res ctrl.Result, err error) {
	if !s.paused {
		res, err = helper.Wait() // want `requeue from helper.Wait`
	}
	env.Client.Get(env.Ctx, env.Key, s)
	if s.paused {
		return ctrl.Result{}, nil
	}
	return res, err
}

func onlyUpdated(s *pausable) (res ctrl.Result, err error) {
	if !s.paused {
		res, err = helper.Wait()
	}
	_ = env.Client.Update(env.Ctx, s)
	if s.paused {
		return ctrl.Result{}, nil
	}
	return res, err
}

func setAndTested(s *spec) (ctrl.Result, error) {
	s.paused = false
	res, err := helper.Wait()
	if s.paused {
		return ctrl.Result{}, nil
	}
	return res, err
}

func testedBeforeTheCall(s *spec, labels map[string]string) (ctrl.Result, error) {
	if s.paused || labels["skip"] != "" {
		return ctrl.Result{}, nil
	}
	res, err := helper.Wait()
	if s.paused || labels["skip"] != "" {
		return ctrl.Result{}, nil
	}
	return res, err
}

func doneAgain() (ctrl.Result, error) {
	if res, err := helper.Wait(); err != nil { // want `requeue from helper.Wait`
		return res, err
	}
	return helper.Wait()
}
