package runtime

import (
	"context"
	"os"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/go-logr/logr"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/controller/priorityqueue"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	"sigs.k8s.io/controller-runtime/pkg/source"
)

// backoff is the first delay of the default rate limiters. It doubles with each failure.
const backoff = 5 * time.Millisecond

func TestMain(m *testing.M) {
	log.SetLogger(logr.Discard())
	os.Exit(m.Run())
}

// settle lets two hours pass on the bubble's clock. That is longer than any delay
// in these tests, so what has not happened by then never will.
func settle() {
	<-time.After(2 * time.Hour)
	synctest.Wait()
}

// A journal collects what other goroutines observe.
type journal[T any] struct {
	mu      sync.Mutex
	entries []T
}

// add appends entry and returns its index.
func (j *journal[T]) add(entry T) int {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.entries = append(j.entries, entry)
	return len(j.entries) - 1
}

// take returns the entries and empties the journal.
func (j *journal[T]) take() []T {
	j.mu.Lock()
	defer j.mu.Unlock()
	entries := j.entries
	j.entries = nil
	return entries
}

func request(name string) reconcile.Request {
	return reconcile.Request{NamespacedName: types.NamespacedName{Namespace: "default", Name: name}}
}

// start runs a real controller until the test ends, and returns its queue.
func start(t *testing.T, opts controller.Options) priorityqueue.PriorityQueue[reconcile.Request] {
	t.Helper()
	opts.SkipNameValidation = new(true)
	c, err := controller.NewUnmanaged("test", opts)
	if err != nil {
		t.Fatal(err)
	}
	// A controller shows its queue only to its sources.
	queues := make(chan requestQueue, 1)
	err = c.Watch(source.Func(func(_ context.Context, q requestQueue) error {
		queues <- q
		return nil
	}))
	if err != nil {
		t.Fatal(err)
	}
	run(t, c)
	return (<-queues).(priorityqueue.PriorityQueue[reconcile.Request])
}

type requestQueue = workqueue.TypedRateLimitingInterface[reconcile.Request]

// run starts r, waits until it is idle, and stops it when the test ends.
func run(t *testing.T, r manager.Runnable) {
	t.Helper()
	stopped := make(chan error, 1)
	go func() { stopped <- r.Start(t.Context()) }()
	t.Cleanup(func() {
		if err := <-stopped; err != nil {
			t.Errorf("controller: %v", err)
		}
	})
	synctest.Wait()
}
