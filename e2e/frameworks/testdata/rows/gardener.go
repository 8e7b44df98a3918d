package rows

import (
	"context"
	"fmt"
	"time"

	extensions "github.com/gardener/gardener/pkg/apis/extensions/v1alpha1"
	"github.com/gardener/gardener/pkg/controllerutils/reconciler"
	"github.com/go-logr/logr"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

type actuator struct{ c client.Client }

func awaitState(infra *extensions.Infrastructure) error {
	if infra.Status.State == nil {
		return &reconciler.RequeueAfterError{RequeueAfter: time.Minute}
	}
	return nil
}

func (a actuator) Reconcile(_ context.Context, _ logr.Logger, infra *extensions.Infrastructure) error {
	if err := awaitState(infra); err != nil { // want lostrequeue@delayed
		return fmt.Errorf("await: %w", err)
	}
	return awaitState(infra)
}

func (a actuator) Delete(ctx context.Context, _ logr.Logger, _ *extensions.Infrastructure) error {
	if err := a.c.Update(ctx, new(corev1.Secret)); err != nil {
		return &reconciler.RequeueAfterError{Cause: err, RequeueAfter: time.Minute}
	}
	if err := a.c.Get(ctx, client.ObjectKey{}, new(corev1.Secret)); err != nil {
		return nil // want swallowederror@unknown
	}
	return nil
}
