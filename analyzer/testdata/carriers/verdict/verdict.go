// Package verdict declares a carrier of each sort.
package verdict

import (
	"errors"
	"time"

	ctrl "sigs.k8s.io/controller-runtime"
)

// A Step is a struct.
type Step struct {
	stop bool
	wait time.Duration
	err  error
	why  string
}

func Next() Step                   { return Step{wait: -1} }
func Wait(d time.Duration) Step    { return Step{stop: true, wait: d} }
func Fail(err error) Step          { return Step{true, time.Second, err, ""} }
func (s Step) OK() bool            { return !s.stop }
func (s Step) WithoutRetry() Step  { s.wait, s.err = -1, nil; return s }
func (s Step) Soon(limit int) bool { return int(s.wait.Seconds()) < limit }

func (s Step) Message() string      { return s.why }
func (s Step) Delay() time.Duration { return s.wait }

func (s Step) Out() (ctrl.Result, error) {
	if s.err != nil || s.wait < 0 {
		return ctrl.Result{}, s.err
	}
	return ctrl.Result{RequeueAfter: s.wait}, nil
}

// An Action is an interface.
type Action interface {
	Ends() bool
	Out() (ctrl.Result, error)
}

type (
	proceed struct{}
	later   struct{ delay time.Duration }
	saved   struct{ later }
	seconds struct{ n int }
	failed  struct{ err error }
)

func (proceed) Ends() bool                  { return false }
func (proceed) Out() (ctrl.Result, error)   { panic("there is no Result yet") }
func (later) Ends() bool                    { return true }
func (l later) Out() (ctrl.Result, error)   { return ctrl.Result{RequeueAfter: l.delay}, nil }
func (seconds) Ends() bool                  { return true }
func (*failed) Ends() bool                  { return true }
func (f *failed) Out() (ctrl.Result, error) { return ctrl.Result{}, f.err }

func (s seconds) Out() (ctrl.Result, error) {
	return ctrl.Result{RequeueAfter: time.Duration(s.n) * time.Second}, nil
}

func Proceed() Action              { return proceed{} }
func Later(d time.Duration) Action { return later{d} }
func Saved() Action                { return saved{later{time.Second}} }
func Seconds(n int) Action         { return seconds{n} }
func Failed(err error) Action      { return &failed{err} }

// An Again is a pointer, and any but nil asks for a retry.
type Again struct {
	Delay  time.Duration
	Reason string
	Err    error
}

func Because(reason string) *Again { return &Again{Reason: reason} }

func Process(a *Again) (ctrl.Result, error) {
	if a.Err != nil {
		return ctrl.Result{}, a.Err
	}
	return ctrl.Result{Requeue: true, RequeueAfter: a.Delay}, nil
}

// A Status is an enum, whose zero value asks for a requeue.
type Status int

const (
	Pending Status = iota
	Settled
)

func Initial() Status { return Pending }

func (s Status) Result() ctrl.Result {
	if s == Pending {
		return ctrl.Result{RequeueAfter: time.Minute}
	}
	return ctrl.Result{}
}

// Results is an accumulator.
type Results struct {
	best ctrl.Result
	rank int
	errs []error
}

func New() *Results { return new(Results) }

func (r *Results) Add(res ctrl.Result) *Results {
	rank := 0
	if res.RequeueAfter > 0 {
		rank = 1
	}
	if rank > r.rank {
		r.best, r.rank = res, rank
	}
	return r
}

func (r *Results) Fail(err error) *Results {
	if err != nil {
		r.errs = append(r.errs, err)
	}
	return r
}

func (r *Results) Merge(other *Results) *Results {
	r.errs = append(r.errs, other.errs...)
	return r.Add(other.best)
}

func (r *Results) Out() (ctrl.Result, error) { return r.best, errors.Join(r.errs...) }

func (r *Results) Failed() bool { return r != nil && len(r.errs) > 0 }
