package v1

import "context"

type PodExpansion interface {
	EvictV1(ctx context.Context, eviction any) error
}
