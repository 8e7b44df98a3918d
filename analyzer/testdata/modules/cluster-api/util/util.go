package util

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

type Cluster struct{ metav1.ObjectMeta }

func (*Cluster) DeepCopyObject() any { return nil }

func GetClusterFromMetadata(ctx context.Context, c client.Client, _ metav1.ObjectMeta) (*Cluster, error) {
	return GetClusterByName(ctx, c)
}

func GetClusterByName(ctx context.Context, c client.Client) (*Cluster, error) {
	found := new(Cluster)
	return found, c.Get(ctx, client.ObjectKey{}, found)
}
