package workqueue

import (
	"time"

	"example.com/operator/env"
	"k8s.io/client-go/util/workqueue"
)

type controller struct {
	queue   workqueue.TypedRateLimitingInterface[string]
	untyped workqueue.RateLimitingInterface
	sync    func(string) error
	keys    chan string
}

func (c *controller) noDoneOnFailure() {
	key, shutdown := c.queue.Get() // want `a path from Get does not call Done.* \(workqueue\)`
	if shutdown {
		return
	}
	env.Log.Info("syncing", "key", key)
	if err := c.sync(key); err != nil {
		c.queue.AddRateLimited(key)
		return
	}
	c.queue.Forget(key)
	c.queue.Done(key)
}

func (c *controller) deferInLoop() {
	for {
		key, shutdown := c.queue.Get() // want `does not call Done`
		if shutdown {
			return
		}
		defer c.queue.Done(key)
		c.sync(key)
	}
}

func (c *controller) noForget() {
	obj, shutdown := c.untyped.Get() // want `success does not call Forget`
	if shutdown {
		return
	}
	defer c.untyped.Done(obj)
	key, ok := obj.(string)
	if !ok {
		c.untyped.Forget(obj)
		return
	}
	if err := c.sync(key); err != nil {
		c.untyped.AddRateLimited(key)
	}
}

func (c *controller) retry(key string, err error) {
	if err != nil {
		c.queue.AddRateLimited(key)
	}
}

func (c *controller) noForgetThroughHelper() {
	key, shutdown := c.queue.Get() // want `success does not call Forget`
	if shutdown {
		return
	}
	defer c.queue.Done(key)
	c.retry(key, c.sync(key))
}

func (c *controller) inClosure() {
	for {
		key, shutdown := c.queue.Get()
		if shutdown {
			return
		}
		err := func(key string) error {
			defer c.queue.Done(key)
			if err := c.sync(key); err != nil {
				c.queue.AddRateLimited(key)
				return err
			}
			c.queue.Forget(key)
			return nil
		}(key)
		env.Log.Error(err, "synced")
	}
}

func (c *controller) finish(key string, err error) {
	defer c.queue.Done(key)
	if err == nil {
		c.queue.Forget(key)
	}
	c.retry(key, err)
}

func (c *controller) throughHelper() {
	if key, shutdown := c.queue.Get(); !shutdown {
		c.finish(key, c.sync(key))
	}
}

func (c *controller) inGoroutine() {
	if key, shutdown := c.queue.Get(); !shutdown {
		go func() { c.finish(key, nil) }()
	}
}

func (c *controller) sent() {
	key, _ := c.queue.Get()
	c.keys <- key
}

func (c *controller) returned() string {
	key, _ := c.queue.Get()
	return key
}

func (c *controller) notRateLimited() {
	key, shutdown := c.queue.Get()
	if shutdown {
		return
	}
	defer c.queue.Done(key)
	if err := c.sync(key); err != nil {
		c.queue.AddAfter(key, time.Second)
	}
}

func (c *controller) nilAtShutdown() {
	var key any
	for quit := false; !quit; {
		key, quit = c.untyped.Get()
		if key != nil {
			env.Log.Info("syncing", "key", key)
			c.untyped.Done(key)
		}
	}
}

func (c *controller) returnsAtNil() {
	key, _ := c.untyped.Get()
	if key == nil {
		return
	}
	c.untyped.Done(key)
}

func (c *controller) doneOnlyAtNil() {
	key, _ := c.untyped.Get() // want `a path from Get does not call Done`
	if key == nil {
		c.untyped.Done(key)
	}
}
