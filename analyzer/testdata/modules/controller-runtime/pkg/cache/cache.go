package cache

import (
	"time"

	"sigs.k8s.io/controller-runtime/pkg/client"
)

type Options struct{ SyncPeriod *time.Duration }

type Cache interface{ client.Reader }
