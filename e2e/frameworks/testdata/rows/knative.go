package rows

import (
	"context"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"knative.dev/pkg/controller"
	"knative.dev/pkg/reconciler"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

type knative struct{ client.Client }

func awaitData(s *corev1.Secret) error {
	if s.Data == nil {
		return controller.NewRequeueAfter(time.Minute)
	}
	return nil
}

func (k knative) ReconcileKind(ctx context.Context, s *corev1.Secret) reconciler.Event {
	if err := awaitData(s); err != nil {
		return fmt.Errorf("await: %w", err)
	}
	if err := awaitData(s); err != nil { // want lostrequeue@delayed
		return fmt.Errorf("await: %v", err)
	}
	if err := k.Create(ctx, s); err != nil {
		return reconciler.NewEvent(corev1.EventTypeWarning, "Failed", "%w", err) // want swallowederror@unknown
	}
	if err := k.Delete(ctx, s); err != nil {
		return fmt.Errorf("%w", reconciler.NewEvent(corev1.EventTypeWarning, "Failed", "%w", err))
	}
	if err := k.Update(ctx, s); apierrors.IsConflict(err) {
		return controller.NewPermanentError(err)
	} else if err != nil {
		return controller.NewPermanentError(err) // want terminalerror@unknown
	}
	return nil
}

func (k knative) FinalizeKind(ctx context.Context, s *corev1.Secret) reconciler.Event {
	_ = awaitData(s) // want discardedresult@unknown
	if err := k.Get(ctx, client.ObjectKey{}, s); err != nil {
		return nil // want swallowederror@unknown
	}
	return nil
}
