package controllerutil

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

func SetControllerReference(owner, controlled metav1.Object, scheme any) error { return nil }

func CreateOrUpdate(context.Context, client.Client, client.Object, func() error) (string, error) {
	return "", nil
}

func SetOwnerReference(owner, object metav1.Object, scheme any) error { return nil }

func AddFinalizer(client.Object, string) bool      { return false }
func RemoveFinalizer(client.Object, string) bool   { return false }
func ContainsFinalizer(client.Object, string) bool { return false }
