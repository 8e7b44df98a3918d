package predicate

import (
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
)

type Predicate interface {
	Create(event.CreateEvent) bool
	Update(event.UpdateEvent) bool
	Delete(event.DeleteEvent) bool
}

type Funcs struct {
	CreateFunc func(event.CreateEvent) bool
	UpdateFunc func(event.UpdateEvent) bool
	DeleteFunc func(event.DeleteEvent) bool
}

func (Funcs) Create(event.CreateEvent) bool { return true }
func (Funcs) Update(event.UpdateEvent) bool { return true }
func (Funcs) Delete(event.DeleteEvent) bool { return true }

type (
	GenerationChangedPredicate struct{ Funcs }
	LabelChangedPredicate      struct{ Funcs }
)

func (GenerationChangedPredicate) Update(event.UpdateEvent) bool { return true }
func (LabelChangedPredicate) Update(event.UpdateEvent) bool      { return true }

func And(...Predicate) Predicate                       { return nil }
func Or(...Predicate) Predicate                        { return nil }
func Not(Predicate) Predicate                          { return nil }
func NewPredicateFuncs(func(client.Object) bool) Funcs { return Funcs{} }
