package frameworks

import (
	"errors"
	"fmt"
	"testing"
)

// A fate is what a framework does after a pass.
type fate string

const (
	ended    fate = "ended"
	backoff  fate = "backoff"
	requeued fate = "requeued" // with no backoff
)

var errFailed = errors.New("failed")

// A row is an error, with its fate as it is and once it is wrapped by %w.
type row struct {
	err           error
	bare, wrapped fate
}

// checkFates also checks that %v makes a plain error of any.
func checkFates(t *testing.T, run func(*testing.T, error) fate, rows []row) {
	for _, r := range rows {
		for err, want := range map[*error]fate{&r.err: r.bare, new(fmt.Errorf("%%w: %w", r.err)): r.wrapped, new(errors.New("%v: " + r.err.Error())): backoff} {
			if got := run(t, *err); got != want {
				t.Errorf("%q: got %s, want %s", *err, got, want)
			}
		}
	}
}
