package worker

import (
	"example.com/operator/env"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/workqueue"
	"time"
)

type Controller struct {
	queue, other workqueue.TypedRateLimitingInterface[string]
}

func New(secrets env.SecretInformer) *Controller {
	c := new(Controller)
	secrets.Informer().AddEventHandlerWithResyncPeriod(cache.ResourceEventHandlerFuncs{
		AddFunc:    c.enqueue,
		UpdateFunc: func(_, obj any) { c.enqueue(obj) },
		DeleteFunc: func(any) {},
	}, time.Minute)
	return c
}

func (c *Controller) enqueue(any) { c.queue.Add("") }

func (c *Controller) Poke() { c.other.Add("") }

func (c *Controller) work() {
	key, _ := c.queue.Get() // want `^Controller for Secret: Secret mapped \?create -delete \?spec \?status \?labels \?resync, every 1m0s$`
	c.queue.Done(key)
}

func (c *Controller) workOther() {
	key, _ := c.other.Get() // want `^Controller: incomplete$`
	c.other.Done(key)
}
