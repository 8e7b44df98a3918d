// Package progress has an accumulator that is nil until something is in it.
package progress

import (
	"errors"
	"io"
	"time"

	"example.com/operator/env"
	ctrl "sigs.k8s.io/controller-runtime"
)

type Status struct {
	delay time.Duration
	err   error
}

func (s *Status) After(d time.Duration) *Status {
	if s == nil {
		s = new(Status)
	}
	s.delay = d
	return s
}

func (s *Status) Fail(err error) *Status {
	if err == nil {
		return s
	}
	if s == nil {
		s = new(Status)
	}
	s.err = errors.Join(s.err, err)
	return s
}

func (s *Status) Out() (ctrl.Result, error) {
	switch {
	case s == nil, errors.Is(s.err, io.EOF):
		return ctrl.Result{}, nil
	case s.err != nil:
		return ctrl.Result{}, s.err
	}
	return ctrl.Result{RequeueAfter: s.delay}, nil
}

// Out asks for no requeue beside that error, and that is what such a Status means.
func converted() (ctrl.Result, error) {
	var s *Status
	s = s.After(time.Minute)
	s = s.Fail(env.Do())
	return s.Out()
}

func left() (ctrl.Result, error) {
	var s *Status
	s = s.After(time.Minute) // want `requeue from Status.After`
	return ctrl.Result{}, s.Fail(env.Do()).err
}
