// Package lib is a second module, from which the operator gets a contract.
package lib

import (
	"context"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/wait"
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

// Migrated reports whether the Job has succeeded.
func Migrated(ctx context.Context, c client.Client, key client.ObjectKey) (bool, error) {
	job := &batchv1.Job{}
	err := c.Get(ctx, key, job)
	return job.Status.Succeeded > 0, err
}

// AwaitMigration does not return before the Job has succeeded.
func AwaitMigration(ctx context.Context, c client.Client, key client.ObjectKey) error {
	return wait.PollUntilContextCancel(ctx, time.Second, true, func(ctx context.Context) (bool, error) { return Migrated(ctx, c, key) })
}
