package rows

import (
	"context"
	"time"

	"github.com/rancher/wrangler/v3/pkg/generic"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
)

type handler struct {
	secrets generic.ControllerInterface[*corev1.Secret, *corev1.SecretList]
	pods    generic.CacheInterface[*corev1.Pod]
}

func (h *handler) Register(ctx context.Context) {
	h.secrets.OnChange(ctx, "change", h.changed)
	h.secrets.OnRemove(ctx, "remove", h.removed)
}

func (h *handler) changed(_ string, s *corev1.Secret) (*corev1.Secret, error) {
	if _, err := h.pods.Get(s.Namespace, "pod"); err != nil {
		return nil, nil // want swallowederror@unknown
	}
	if _, err := h.secrets.Create(s); err != nil {
		h.secrets.EnqueueAfter(s.Namespace, s.Name, time.Minute)
		return s, nil
	}
	if _, err := h.secrets.Update(s); err != nil {
		return s, generic.ErrSkip // want terminalerror@unknown
	}
	return s, nil
}

func (h *handler) removed(_ string, s *corev1.Secret) (*corev1.Secret, error) {
	if _, err := h.pods.Get(s.Namespace, "pod"); apierrors.IsNotFound(err) {
		return nil, nil
	}
	if err := h.secrets.Delete(s.Namespace, "copy", nil); err != nil {
		return s, nil // want swallowederror@unknown
	}
	return s, nil
}
