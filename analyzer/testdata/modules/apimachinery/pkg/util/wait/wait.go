package wait

import (
	"context"
	"time"
)

type Condition func(context.Context) (bool, error)

func PollUntilContextCancel(context.Context, time.Duration, bool, Condition) error { return nil }

func PollUntilContextTimeout(context.Context, time.Duration, time.Duration, bool, Condition) error {
	return nil
}
