package multierr

func Append(a, b error) error { panic("stand-in") }
