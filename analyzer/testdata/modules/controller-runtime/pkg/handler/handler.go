package handler

import (
	"context"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

type (
	EventHandler            interface{}
	OwnerOption             func()
	EnqueueRequestForObject struct{}
	MapFunc                 func(context.Context, client.Object) []reconcile.Request
	Funcs                   struct {
		CreateFunc func(event.CreateEvent)
		UpdateFunc func(event.UpdateEvent)
		DeleteFunc func(event.DeleteEvent)
	}
)

func EnqueueRequestsFromMapFunc(MapFunc) EventHandler { return nil }
func EnqueueRequestForOwner(scheme, mapper any, owner client.Object, opts ...OwnerOption) EventHandler {
	return nil
}
func OnlyControllerOwner() OwnerOption { return nil }
