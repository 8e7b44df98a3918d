package runtime

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/go-logr/logr/funcr"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

var (
	errFailed   = errors.New("failed")
	errTerminal = reconcile.TerminalError(errFailed)

	empty    = reconcile.Result{}
	inMinute = reconcile.Result{RequeueAfter: time.Minute}
	again    = requeue(0)
)

// requeue returns a Result with Requeue set and the given delay.
func requeue(delay time.Duration) reconcile.Result {
	return reconcile.Result{Requeue: true, RequeueAfter: delay} //nolint:staticcheck // deprecated, but still honoured
}

// An answer is what one call of Reconcile returns.
type answer struct {
	result reconcile.Result
	err    error
}

// retries queues one key for a controller that gives the answers in turn and
// then succeeds. It returns the time from each call of Reconcile to the next.
func retries(t *testing.T, opts controller.Options, answers ...answer) []time.Duration {
	t.Helper()
	var calls journal[time.Time]
	opts.Reconciler = reconcile.Func(func(context.Context, reconcile.Request) (reconcile.Result, error) {
		if i := calls.add(time.Now()); i < len(answers) {
			return answers[i].result, answers[i].err
		}
		return empty, nil
	})
	start(t, opts).Add(request("key"))
	settle()

	times := calls.take()
	if len(times) == 0 {
		t.Fatal("the key was never reconciled")
	}
	return gaps(times)
}

// gaps returns the time from each element of times to the next.
func gaps(times []time.Time) []time.Duration {
	var gaps []time.Duration
	for i := 1; i < len(times); i++ {
		gaps = append(gaps, times[i].Sub(times[i-1]))
	}
	return gaps
}

// TestResult shows what the controller does with each kind of (Result, error),
// on its default priority queue and on client-go's queue.
func TestResult(t *testing.T) {
	var (
		never       []time.Duration
		backingOff  = []time.Duration{backoff, 2 * backoff, 4 * backoff}
		everyMinute = []time.Duration{time.Minute, time.Minute, time.Minute}
	)
	tests := []struct {
		name   string
		answer answer // given three times, if the key comes back
		want   []time.Duration
	}{
		{"terminal error queues nothing", answer{empty, errTerminal}, never},
		{"terminal error through %w", answer{empty, fmt.Errorf("step: %w", errTerminal)}, never},
		{"terminal error through Join", answer{empty, errors.Join(errFailed, errTerminal)}, never},
		{"terminal error beside a delay", answer{inMinute, errTerminal}, never},
		{"terminal error beside Requeue", answer{again, errTerminal}, never},
		{"terminal error of nil", answer{inMinute, reconcile.TerminalError(nil)}, never},
		{"terminal error flattened by %v is retried", answer{empty, fmt.Errorf("step: %v", errTerminal)}, backingOff}, //nolint:errorlint // on purpose

		{"error backs off", answer{empty, errFailed}, backingOff},
		{"delay is ignored beside an error", answer{inMinute, errFailed}, backingOff},
		{"short delay is ignored too", answer{reconcile.Result{RequeueAfter: time.Microsecond}, errFailed}, backingOff},
		{"Requeue adds nothing to an error", answer{again, errFailed}, backingOff},

		{"delay is honoured", answer{inMinute, nil}, everyMinute},
		{"delay wins over Requeue", answer{requeue(time.Minute), nil}, everyMinute},
		{"delay without a unit is nanoseconds", answer{reconcile.Result{RequeueAfter: 30}, nil},
			[]time.Duration{30 * time.Nanosecond, 30 * time.Nanosecond, 30 * time.Nanosecond}},

		{"Requeue backs off", answer{again, nil}, backingOff},
		{"Requeue is honoured beside a negative delay", answer{requeue(-time.Minute), nil}, backingOff},

		{"empty Result queues nothing", answer{empty, nil}, never},
		{"negative delay queues nothing", answer{reconcile.Result{RequeueAfter: -time.Minute}, nil}, never},
		{"Priority queues nothing", answer{reconcile.Result{Priority: new(100)}, nil}, never},
	}
	for queue, priority := range map[string]bool{"priorityqueue": true, "workqueue": false} {
		for _, test := range tests {
			t.Run(queue+"/"+test.name, func(t *testing.T) {
				synctest.Test(t, func(t *testing.T) {
					got := retries(t, controller.Options{UsePriorityQueue: &priority}, test.answer, test.answer, test.answer)
					if !slices.Equal(got, test.want) {
						t.Errorf("retried after %v, want %v", got, test.want)
					}
				})
			})
		}
	}
}

// TestBackoffOutgrowsDelay shows that an ignored delay is no upper bound either.
func TestBackoffOutgrowsDelay(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		failing := answer{reconcile.Result{RequeueAfter: time.Second}, errFailed}
		got := retries(t, controller.Options{}, slices.Repeat([]answer{failing}, 20)...)
		if want := 1000 * time.Second; len(got) != 20 || got[19] != want {
			t.Errorf("retried after %v, want 20 retries, the last after %v", got, want)
		}
	})
}

func TestIgnoredRequeueIsLogged(t *testing.T) {
	tests := []struct {
		name   string
		answer answer
		warns  bool
	}{
		{"delay and error", answer{inMinute, errFailed}, true},
		{"Requeue and error", answer{again, errFailed}, true},
		{"delay and terminal error", answer{inMinute, errTerminal}, true},
		{"Priority and error", answer{reconcile.Result{Priority: new(100)}, errFailed}, false},
		{"error", answer{empty, errFailed}, false},
		{"delay", answer{inMinute, nil}, false},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				var lines journal[string]
				logger := funcr.New(func(_, line string) { lines.add(line) }, funcr.Options{})
				retries(t, controller.Options{Logger: logger}, test.answer)

				logged := strings.Join(lines.take(), "\n")
				if warns := strings.Contains(logged, "Warning: Reconciler returned both"); warns != test.warns {
					t.Errorf("warned: %t, want %t; the log:\n%s", warns, test.warns, logged)
				}
			})
		})
	}
}

// TestPrioritySurvivesError fails a key once and keeps the only worker busy
// until the retry is due. The retry then competes with a key that came earlier.
func TestPrioritySurvivesError(t *testing.T) {
	tests := []struct {
		name     string
		priority *int
		want     []string
	}{
		{"without", nil, []string{"failing", "slow", "earlier", "failing"}},
		{"with", new(100), []string{"failing", "slow", "failing", "earlier"}},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				var order journal[string]
				release := make(chan struct{})
				queue := start(t, controller.Options{
					Reconciler: reconcile.Func(func(_ context.Context, req reconcile.Request) (reconcile.Result, error) {
						if order.add(req.Name) == 0 {
							return reconcile.Result{Priority: test.priority}, errFailed
						}
						<-release
						return empty, nil
					}),
				})
				for _, name := range []string{"failing", "slow", "earlier"} {
					queue.Add(request(name))
					synctest.Wait()
				}
				settle()
				close(release)
				settle()

				if got := order.take(); !slices.Equal(got, test.want) {
					t.Errorf("reconciled %v, want %v", got, test.want)
				}
			})
		})
	}
}
