package webhook

import (
	"errors"

	"example.com/operator/env"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"
)

func ValidateCreate() (admission.Warnings, error) {
	if apierrors.IsNotFound(env.Client.Get(env.Ctx, env.Key, &env.Secret{})) {
		return nil, errors.New("no such Secret")
	}
	return nil, nil
}
