package priorityqueue

import "k8s.io/client-go/util/workqueue"

type AddOpts struct {
	RateLimited bool
	Priority    int
}

type PriorityQueue[T comparable] interface {
	workqueue.TypedRateLimitingInterface[T]
	AddWithOpts(AddOpts, ...T)
	GetWithPriority() (T, int, bool)
}
