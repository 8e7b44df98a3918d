package lostrequeue

import (
	"fmt"
	"time"

	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/operator/env"
	"example.com/operator/helper"
)

type set map[string]bool

func (s set) insert(name string) { s[name] = true }

type progress struct {
	phase string
	ready bool
}

func recordedInMap() (ctrl.Result, error) {
	pending := map[string]bool{}
	for _, name := range env.Items {
		if res, _ := helper.Wait(); !res.IsZero() {
			pending[name] = true
		}
	}
	var out ctrl.Result
	if len(pending) > 0 {
		out.Requeue = true
	}
	return out, nil
}

func recordedInSet() (ctrl.Result, error) {
	pending := set{}
	if res, _ := helper.Wait(); res.Requeue || res.RequeueAfter > 0 {
		pending.insert("a")
	}
	if len(pending) == 0 {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{Requeue: true}, nil
}

func recordedInCount() (ctrl.Result, error) {
	ready := 0
	for range env.Items {
		if res, _ := helper.Wait(); !res.IsZero() {
			continue
		}
		ready++
	}
	all := ready == len(env.Items)
	if !all {
		return ctrl.Result{Requeue: true}, nil
	}
	return ctrl.Result{}, nil
}

func recordedInText() (ctrl.Result, error) {
	why := ""
	if res, _ := helper.Wait(); !res.IsZero() {
		why = fmt.Sprint(env.Items)
	}
	if why != "" {
		return ctrl.Result{}, fmt.Errorf("not ready: %s", why)
	}
	return ctrl.Result{}, nil
}

func recordedInField(s *progress) (ctrl.Result, error) {
	res, _ := helper.Wait()
	s.ready = res.IsZero()
	if !s.ready {
		return ctrl.Result{Requeue: true}, nil
	}
	return ctrl.Result{}, nil
}

func recordIsOnlyLogged() (ctrl.Result, error) {
	pending := set{}
	if res, _ := helper.Wait(); !res.IsZero() { // want `is tested, then an empty Result`
		pending.insert("a")
	}
	if len(pending) > 0 {
		env.Log.Info("waiting")
	}
	return ctrl.Result{}, nil
}

func recordIsReadBefore(s *progress) (ctrl.Result, error) {
	if s.phase == "Waiting" {
		return ctrl.Result{Requeue: true}, nil
	}
	if res, _ := helper.Wait(); !res.IsZero() { // want `is tested, then an empty Result`
		s.phase = "Waiting"
	}
	return ctrl.Result{}, nil
}

func recordIsPassedBy(s *progress) (ctrl.Result, error) {
	if res, _ := helper.Wait(); !res.IsZero() { // want `is tested, then an empty Result`
		s.phase = "Waiting"
		return ctrl.Result{}, nil
	}
	if s.phase == "Waiting" {
		return ctrl.Result{Requeue: true}, nil
	}
	return ctrl.Result{}, nil
}

func recordOfSomethingElse() (ctrl.Result, error) {
	pending := set{}
	if res, _ := helper.Wait(); !res.IsZero() { // want `is tested, then an empty Result`
		env.Log.Info("waiting")
	}
	if env.Cond() {
		pending.insert("a")
	}
	if len(pending) > 0 {
		return ctrl.Result{Requeue: true}, nil
	}
	return ctrl.Result{}, nil
}

func loopIndexIsNoRecord() (ctrl.Result, error) {
	if res, _ := helper.Wait(); res.RequeueAfter > time.Hour { // want `is tested, then an empty Result`
		return res, nil
	}
	for range env.Items {
		if env.Cond() {
			return ctrl.Result{}, nil
		}
	}
	return ctrl.Result{Requeue: true}, nil
}
