package e2e

import (
	"example.com/operator/env"
	"k8s.io/client-go/util/workqueue"
)

func LogEachOnce(queue workqueue.TypedRateLimitingInterface[string]) {
	for {
		key, shutdown := queue.Get()
		if shutdown {
			return
		}
		env.Log.Info("seen", "key", key)
	}
}
