package workqueue

import "time"

type TypedRateLimitingInterface[T comparable] interface {
	Get() (T, bool)
	Done(T)
	Forget(T)
	Add(T)
	AddAfter(T, time.Duration)
	AddRateLimited(T)
	NumRequeues(T) int
}

type RateLimitingInterface TypedRateLimitingInterface[any]
