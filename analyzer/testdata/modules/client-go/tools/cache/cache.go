package cache

import "time"

type ResourceEventHandler interface{}

type ResourceEventHandlerFuncs struct {
	AddFunc    func(any)
	UpdateFunc func(old, new any)
	DeleteFunc func(any)
}

type SharedIndexInformer interface {
	AddEventHandler(ResourceEventHandler)
	AddEventHandlerWithResyncPeriod(ResourceEventHandler, time.Duration)
}
