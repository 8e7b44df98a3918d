package multierror

type Error struct{ error }

func Append(error, ...error) *Error { panic("stand-in") }
func (*Error) ErrorOrNil() error    { panic("stand-in") }
