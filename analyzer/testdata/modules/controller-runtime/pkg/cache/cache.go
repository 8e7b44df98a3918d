package cache

import "time"

type Options struct{ SyncPeriod *time.Duration }
