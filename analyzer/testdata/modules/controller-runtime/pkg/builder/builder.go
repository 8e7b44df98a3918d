package builder

import (
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/source"
)

type Builder struct{}

type Controller interface{ Watch(source.Source) error }

func ControllerManagedBy(mgr any) *Builder                  { return nil }
func (b *Builder) Named(string) *Builder                    { return b }
func (b *Builder) For(client.Object) *Builder               { return b }
func (b *Builder) Owns(client.Object) *Builder              { return b }
func (b *Builder) Watches(client.Object, any) *Builder      { return b }
func (b *Builder) WatchesRawSource(source.Source) *Builder  { return b }
func (b *Builder) Complete(reconciler any) error            { return nil }
func (b *Builder) Build(reconciler any) (Controller, error) { return nil, nil }
