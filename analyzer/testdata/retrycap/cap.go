package retrycap

import (
	"time"

	"example.com/operator/env"
	"k8s.io/client-go/util/workqueue"
)

var queue workqueue.TypedRateLimitingInterface[string]

func below(key string, err error) {
	if n := queue.NumRequeues(key); err != nil && n < 8 { // want `dropped once NumRequeues reaches its cap of 8.* \(retrycap\)`
		queue.AddRateLimited(key)
		return
	}
	queue.Forget(key)
}

func above(key string, limit int) {
	if limit <= queue.NumRequeues(key) { // want `dropped once NumRequeues reaches its cap,`
		queue.Forget(key)
		return
	}
	queue.AddRateLimited(key)
}

func slowsDown(key string) {
	if queue.NumRequeues(key) < 8 {
		queue.AddRateLimited(key)
	} else {
		queue.AddAfter(key, time.Hour)
	}
}

func onlyLogs(key string) {
	if queue.NumRequeues(key) > 8 {
		env.Log.Info("still failing")
	}
	queue.AddRateLimited(key)
}
