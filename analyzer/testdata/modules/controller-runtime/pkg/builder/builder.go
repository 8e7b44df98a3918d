package builder

import (
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	"sigs.k8s.io/controller-runtime/pkg/source"
)

type (
	Builder         struct{}
	Option          interface{}
	Predicates      struct{}
	matchEveryOwner struct{}
)

var MatchEveryOwner = &matchEveryOwner{}

func WithPredicates(...predicate.Predicate) Predicates { return Predicates{} }

func ControllerManagedBy(mgr any) *Builder                                         { return nil }
func (b *Builder) Named(string) *Builder                                           { return b }
func (b *Builder) For(client.Object, ...Option) *Builder                           { return b }
func (b *Builder) Owns(client.Object, ...Option) *Builder                          { return b }
func (b *Builder) Watches(client.Object, handler.EventHandler, ...Option) *Builder { return b }
func (b *Builder) WatchesRawSource(source.Source) *Builder                         { return b }
func (b *Builder) WithEventFilter(predicate.Predicate) *Builder                    { return b }
func (b *Builder) Complete(reconcile.Reconciler) error                             { return nil }
func (b *Builder) Build(reconcile.Reconciler) (controller.Controller, error)       { return nil, nil }
