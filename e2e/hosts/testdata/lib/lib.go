// Package lib is a second module, from which the operator gets a contract.
package lib

import (
	"context"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// WaitForSecret asks for a requeue until the Secret exists.
func WaitForSecret(ctx context.Context, c client.Client, key client.ObjectKey) (ctrl.Result, error) {
	err := c.Get(ctx, key, &corev1.Secret{})
	if apierrors.IsNotFound(err) {
		return ctrl.Result{RequeueAfter: 5 * time.Second}, nil
	}
	return ctrl.Result{}, err
}

func Prefetch(ctx context.Context, c client.Client, key client.ObjectKey) error {
	_, err := WaitForSecret(ctx, c, key) // want:discardedresult
	return err
}
