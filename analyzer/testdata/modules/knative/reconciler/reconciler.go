package reconciler

type Event error

func NewEvent(kind, reason, format string, args ...any) Event { return nil }
