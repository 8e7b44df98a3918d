package rows

import (
	"context"

	"github.com/crossplane/crossplane-runtime/v2/pkg/reconciler/managed"
	"github.com/crossplane/crossplane-runtime/v2/pkg/resource"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

type external struct{ c client.Client }

func (e external) Observe(ctx context.Context, _ resource.Managed) (managed.ExternalObservation, error) {
	if err := e.c.Get(ctx, client.ObjectKey{}, new(corev1.Secret)); err != nil {
		return managed.ExternalObservation{ResourceExists: false}, nil // want swallowederror@delayed
	}
	return managed.ExternalObservation{ResourceExists: true}, nil
}

func (e external) Create(ctx context.Context, _ resource.Managed) (managed.ExternalCreation, error) {
	if err := e.c.Create(ctx, new(corev1.Secret)); err != nil {
		return managed.ExternalCreation{}, reconcile.TerminalError(err)
	}
	return managed.ExternalCreation{}, nil
}
