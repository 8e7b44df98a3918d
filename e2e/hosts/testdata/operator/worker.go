package operator

import "k8s.io/client-go/util/workqueue"

type Worker struct {
	queue workqueue.TypedRateLimitingInterface[string]
}

func (w *Worker) sync(key string) error { return Sync(key) }

var Sync func(key string) error

func (w *Worker) NeverDone() bool {
	key, quit := w.queue.Get() // want:workqueue
	if quit {
		return false
	}
	if err := w.sync(key); err != nil {
		w.queue.AddRateLimited(key)
		return true
	}
	w.queue.Forget(key)
	w.queue.Done(key)
	return true
}

func (w *Worker) Capped() bool {
	key, quit := w.queue.Get()
	if quit {
		return false
	}
	defer w.queue.Done(key)
	if err := w.sync(key); err == nil {
		w.queue.Forget(key)
		return true
	}
	if w.queue.NumRequeues(key) < 5 { // want:retrycap
		w.queue.AddRateLimited(key)
		return true
	}
	w.queue.Forget(key)
	return true
}
