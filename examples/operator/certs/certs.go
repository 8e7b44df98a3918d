// Package certs waits for certificates that another controller issues.
package certs

import (
	"context"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// Wait asks for a requeue until the named Secret exists.
// The Secret belongs to the issuer, so no watch tells the caller when it comes.
func Wait(ctx context.Context, c client.Reader, key client.ObjectKey) (ctrl.Result, error) {
	err := c.Get(ctx, key, &corev1.Secret{})
	if apierrors.IsNotFound(err) {
		return ctrl.Result{RequeueAfter: 10 * time.Second}, nil
	}
	if err != nil {
		return ctrl.Result{}, fmt.Errorf("reading the certificate: %w", err)
	}
	return ctrl.Result{}, nil
}
