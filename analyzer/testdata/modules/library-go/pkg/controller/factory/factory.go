package factory

import (
	"context"
	"errors"
)

var SyntheticRequeueError = errors.New("again")

type (
	Factory     struct{}
	SyncContext interface{ QueueKey() string }
	SyncFunc    func(context.Context, SyncContext) error
)

func (f *Factory) WithSync(SyncFunc) *Factory { return f }
