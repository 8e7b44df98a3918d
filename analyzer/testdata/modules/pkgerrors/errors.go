package errors

func Errorf(string, ...any) error               { panic("stand-in") }
func Wrap(err error, _ string) error            { return err }
func Wrapf(err error, _ string, _ ...any) error { return err }
