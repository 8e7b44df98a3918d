package runtime

import (
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"k8s.io/client-go/util/workqueue"
)

type keyQueue = workqueue.TypedRateLimitingInterface[string]

// work starts a client-go worker that passes each key to handle, which must
// call Done itself. The journal receives the time of each Get.
func work(t *testing.T, handle func(q keyQueue, key string)) (keyQueue, *journal[time.Time]) {
	q := workqueue.NewTypedRateLimitingQueue(workqueue.DefaultTypedControllerRateLimiter[string]())
	t.Cleanup(q.ShutDown)
	gets := new(journal[time.Time])
	go func() {
		for {
			key, shutdown := q.Get()
			if shutdown {
				return
			}
			gets.add(time.Now())
			handle(q, key)
		}
	}()
	return q, gets
}

func TestKeyWithoutDoneIsNeverHandedOutAgain(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q, gets := work(t, func(keyQueue, string) {})
		expect := func(event string, want int) {
			t.Helper()
			settle()
			if got := len(gets.take()); got != want {
				t.Errorf("after %s: %d keys handed out, want %d", event, got, want)
			}
		}
		q.Add("key")
		expect("the first Add", 1)
		q.Add("key")
		expect("a second Add", 0)
		q.AddAfter("key", time.Second)
		expect("AddAfter", 0)
		q.AddRateLimited("key")
		expect("AddRateLimited", 0)
		q.Forget("key")
		expect("Forget", 0)

		// The worker is alive, and only Done was missing.
		q.Add("other")
		expect("adding another key", 1)
		q.Done("key")
		expect("Done", 1)
	})
}

// TestForget sends three events, hours apart. Each fails once, then succeeds.
func TestForget(t *testing.T) {
	tests := []struct {
		name     string
		forget   bool
		delays   []time.Duration
		requeues []int
	}{
		{"with Forget each failure starts afresh", true, []time.Duration{backoff, backoff, backoff}, []int{0, 0, 0}},
		{"without it the backoff keeps growing", false, []time.Duration{backoff, 2 * backoff, 4 * backoff}, []int{1, 2, 3}},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				failed := false
				q, gets := work(t, func(q keyQueue, key string) {
					defer q.Done(key)
					if failed = !failed; failed {
						q.AddRateLimited(key)
					} else if test.forget {
						q.Forget(key)
					}
				})
				var delays []time.Duration
				var requeues []int
				for range 3 {
					q.Add("key")
					settle()
					delays = append(delays, gaps(gets.take())...)
					requeues = append(requeues, q.NumRequeues("key"))
				}
				if !slices.Equal(delays, test.delays) {
					t.Errorf("retried after %v, want %v", delays, test.delays)
				}
				if !slices.Equal(requeues, test.requeues) {
					t.Errorf("NumRequeues after each success: %v, want %v", requeues, test.requeues)
				}
			})
		})
	}
}

func TestKeyDroppedAtRetryCapDoesNotComeBack(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const maxRetries = 5
		q, gets := work(t, func(q keyQueue, key string) { // always fails
			defer q.Done(key)
			if q.NumRequeues(key) < maxRetries {
				q.AddRateLimited(key)
				return
			}
			q.Forget(key)
		})
		// Only a new event, such as a resync, starts another round.
		for _, event := range []string{"the first event", "a resync"} {
			q.Add("key")
			settle()
			if got, want := len(gets.take()), 1+maxRetries; got != want {
				t.Errorf("after %s: tried %d times, want %d", event, got, want)
			}
		}
	})
}
