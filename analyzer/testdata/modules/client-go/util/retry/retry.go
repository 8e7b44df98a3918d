package retry

func RetryOnConflict(f func() error) error { return f() }
