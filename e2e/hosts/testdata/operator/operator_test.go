package operator

import (
	"context"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/lib"
)

// Without -tests, no host reports this.
func inTest(ctx context.Context, c client.Client, key client.ObjectKey) {
	_, _ = lib.WaitForSecret(ctx, c, key)
}
