package rows

import (
	"context"
	"fmt"
	"time"

	ackerr "github.com/aws-controllers-k8s/runtime/pkg/errors"
	"github.com/aws-controllers-k8s/runtime/pkg/requeue"
	"github.com/aws-controllers-k8s/runtime/pkg/types"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

type manager struct{ c client.Client }

func awaitDeletion(r types.AWSResource) error {
	if r.IsBeingDeleted() {
		return requeue.NeededAfter(nil, time.Minute)
	}
	return nil
}

func (m manager) Create(ctx context.Context, r types.AWSResource) (types.AWSResource, error) {
	if err := m.c.Create(ctx, new(corev1.Secret)); err != nil {
		return nil, fmt.Errorf("%w: %v", ackerr.Terminal, err)
	}
	if err := m.c.Update(ctx, new(corev1.Secret)); err != nil {
		return nil, ackerr.Terminal // want terminalerror@unknown
	}
	return r, nil
}

func (m manager) Delete(ctx context.Context, r types.AWSResource) (types.AWSResource, error) {
	if err := awaitDeletion(r); err != nil {
		return r, fmt.Errorf("await: %w", err)
	}
	if err := awaitDeletion(r); err != nil { // want lostrequeue@delayed
		return r, fmt.Errorf("await: %v", err)
	}
	if err := m.c.Delete(ctx, new(corev1.Secret)); err != nil {
		return r, nil // want swallowederror@unknown
	}
	return nil, nil
}
