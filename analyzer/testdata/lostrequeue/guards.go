package lostrequeue

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"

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
