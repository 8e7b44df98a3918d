package requeuedelay

import (
	"time"

	"example.com/library"
	ctrl "sigs.k8s.io/controller-runtime"
)

const (
	untyped               = 30
	typed   time.Duration = 5
	proper                = untyped * time.Second
	atOnce                = time.Nanosecond
)

var variable = time.Duration(10)

type waiter struct{}

func (waiter) wait(_ string, d time.Duration) (ctrl.Result, error) { return library.After(d) }

func ignores(time.Duration) (ctrl.Result, error) { return ctrl.Result{}, nil }

func delays(n int) (res ctrl.Result, err error) {
	scaled := time.Duration(2)
	scaled *= time.Second
	switch n {
	case 0:
		return ctrl.Result{RequeueAfter: 30}, nil // want `RequeueAfter has no unit, so 30 means 30ns \(requeuedelay\)`
	case 1:
		return ctrl.Result{RequeueAfter: untyped * 60}, nil // want `1800 means 1.8µs`
	case 2:
		return ctrl.Result{RequeueAfter: typed}, nil // want `has no unit`
	case 3:
		return ctrl.Result{RequeueAfter: variable}, nil // want `has no unit`
	case 4:
		return ctrl.Result{RequeueAfter: -time.Second}, nil // want `RequeueAfter is negative`
	case 5:
		res.RequeueAfter = 15 // want `has no unit`
	case 6:
		return library.After(5) // want `the delay passed to library.After has no unit`
	case 7:
		return waiter{}.wait("twice removed", 5) // want `the delay passed to waiter.wait has no unit`
	case 8:
		return ignores(5)
	case 9:
		res.RequeueAfter = proper
	case 10:
		res.RequeueAfter = 2 * atOnce
	case 11:
		res.RequeueAfter = scaled
	case 12:
		res.RequeueAfter = 5e9
	case 13:
		res.RequeueAfter = 0
	}
	return res, nil
}

func narrowCounts(seconds int32, nanoseconds int64) []ctrl.Result {
	ttl := time.Duration(seconds)
	return []ctrl.Result{
		{RequeueAfter: ttl}, // want `has no unit, so its int32 counts nanoseconds`
		{RequeueAfter: ttl * time.Second},
		{RequeueAfter: time.Duration(nanoseconds)},
	}
}

func besideAnError(try func() error) (ctrl.Result, error) {
	if err := try(); err != nil {
		return ctrl.Result{RequeueAfter: 10}, err // want `is returned beside an error`
	}
	return ctrl.Result{RequeueAfter: 10}, nil // want `has no unit`
}
