package trace

import "slices"

// A failure is every non-nil error of a twin.
type failure struct {
	known    bool // the program made it, or has tested it
	opaque   bool // it came from Err
	sentinel bool // it is ErrWait
	hides    bool // what is known of the wrapped errors is not known of this one
	wrapped  []*failure
}

func (*failure) Error() string { return "failure" }

// ErrWait is a sentinel.
var ErrWait error = &failure{known: true, sentinel: true}

// asFailure returns nil if x is not a non-nil error.
func asFailure(x any) *failure {
	f, _ := x.(*failure)
	return f
}

// has reports whether f, or an error that it wraps, matches.
func (f *failure) has(match func(*failure) bool) bool {
	return f != nil && (match(f) || slices.ContainsFunc(f.wrapped, func(w *failure) bool { return w.has(match) }))
}

// wraps reports whether f is target or wraps it.
func (f *failure) wraps(target *failure) bool {
	return f.has(func(f *failure) bool { return f == target })
}

// certain reports whether the path so far shows that f is not nil.
func (f *failure) certain() bool {
	return f != nil && (f.known || !f.hides && slices.ContainsFunc(f.wrapped, (*failure).certain))
}

// isSentinel reports whether the program is seen to make f from ErrWait.
func (f *failure) isSentinel() bool {
	return f != nil && (f.sentinel || !f.hides && slices.ContainsFunc(f.wrapped, (*failure).isSentinel))
}

func wrap[T any](known bool, operands ...T) *failure {
	f := &failure{known: known}
	for _, x := range operands {
		if w := asFailure(x); w != nil {
			f.wrapped = append(f.wrapped, w)
		}
	}
	return f
}

// New stands in for errors.New.
func New(string) error { return &failure{known: true} }

// Errorf stands in for fmt.Errorf, with %w for each error.
func Errorf(_ string, args ...any) error { return wrap(true, args...) }

// TerminalError stands in for reconcile.TerminalError.
func TerminalError(err error) error { return wrap(true, err) }

// Join stands in for errors.Join.
func Join(errs ...error) error {
	if f := wrap(false, errs...); len(f.wrapped) > 0 {
		return f
	}
	return nil
}

// Is stands in for errors.Is. For an error from Err, the answer is an input.
func Is(err, target error) bool {
	f := asFailure(err)
	f.has(func(f *failure) bool {
		if f.opaque && ask("errors.Is", 2) == 1 {
			f.wrapped, f.hides = append(f.wrapped, asFailure(target)), true
		}
		f.opaque = false // it gives the same answer from now on
		return false
	})
	if f.wraps(asFailure(target)) {
		f.known = true
		return true
	}
	return false
}

// Tested returns x, which the program is about to compare with nil.
func Tested(x any) any {
	switch x := x.(type) {
	case *failure:
		x.known = true
	case *Result:
		if x == nil {
			return nil
		}
	}
	return x
}
