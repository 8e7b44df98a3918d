package workqueue

import (
	"example.com/operator/env"
	"sigs.k8s.io/controller-runtime/pkg/controller/priorityqueue"
)

func countsFailures(q priorityqueue.PriorityQueue[string]) {
	if key, _, quit := q.GetWithPriority(); !quit { // want `success does not call Forget`
		defer q.Done(key)
		if err := env.Do(); err != nil {
			q.AddWithOpts(priorityqueue.AddOpts{RateLimited: true}, key)
		}
	}
}

func countsNothing(q priorityqueue.PriorityQueue[string]) {
	if key, _, quit := q.GetWithPriority(); !quit {
		defer q.Done(key)
		if err := env.Do(); err != nil {
			q.AddWithOpts(priorityqueue.AddOpts{Priority: 1}, key)
		}
	}
}
