package logr

type Logger struct{}

func (Logger) Info(string, ...any)         {}
func (Logger) Error(error, string, ...any) {}
func (l Logger) WithValues(...any) Logger  { return l }
