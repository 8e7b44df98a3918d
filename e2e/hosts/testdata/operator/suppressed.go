package operator

import (
	"context"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/lib"
)

func Directives(ctx context.Context, c client.Client, key client.ObjectKey) {
	_, _ = lib.WaitForSecret(ctx, c, key) //reconcilelint:ignore discardedresult Secrets are watched

	//reconcilelint:ignore discardedresult Secrets are watched
	_, _ = lib.WaitForSecret(ctx, c, key)

	/* want:directive */ //reconcilelint:ignore discardedresult

	_, _ = lib.WaitForSecret(ctx, c, key) // want:discardedresult

	//reconcilelint:ignore discardedreslut a typo want:directive

	//reconcilelint:ignore lostrequeue nothing to suppress want:directive
}

//reconcilelint:ignore discardedresult Secrets are watched
func WholeFunction(ctx context.Context, c client.Client, key client.ObjectKey) {
	_, _ = lib.WaitForSecret(ctx, c, key)
}

func Nolint(ctx context.Context, c client.Client, key client.ObjectKey) {
	_, _ = lib.WaitForSecret(ctx, c, key) //nolint:reconcilelint // Secrets are watched

	//nolint:errcheck,reconcilelint // Secrets are watched
	if c != nil {
		lib.WaitForSecret(ctx, c, key)
	}

	lib.WaitForSecret(ctx, c, key) //nolint:errcheck // want:discardedresult
}
