package cluster

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os/exec"
	"strings"
	"sync"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	toolscache "k8s.io/client-go/tools/cache"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/config"
	metrics "sigs.k8s.io/controller-runtime/pkg/metrics/server"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/reconcilelint/reconcilelint/e2e/cluster/api"
	"github.com/reconcilelint/reconcilelint/e2e/cluster/step"
)

// lint returns the findings in each controller under this folder, as "rule@impact".
var lint = sync.OnceValues(func() (map[string][]string, error) {
	out, err := exec.Command("../../bin/reconcilelint", "-no-cache", "-format", "json", "./...").Output()
	var report struct {
		Findings []struct{ Function, Rule, Impact string }
	}
	if json.Unmarshal(out, &report) != nil {
		return nil, fmt.Errorf(`%w; run "make cluster"`, err)
	}
	found := make(map[string][]string)
	for _, f := range report.Findings {
		name, _, _ := strings.Cut(f.Function, ".")
		found[name] = append(found[name], f.Rule+"@"+f.Impact)
	}
	return found, nil
})

// A controller is one of those under test.
type controller interface {
	Setup(ctrl.Manager, step.Wrap) error
}

// A run is a manager in a namespace of its own, and what it has done to the App called "app".
type run struct {
	*testing.T
	client.Client // with no cache
	mgr           ctrl.Manager
	namespace     string

	mu        sync.Mutex
	passes    map[string]int // by the name of the App
	queued    int            // the passes that asked for another
	events    int            // the updates and resyncs that the cache has seen
	failWrite bool           // the next Secret cannot be created
}

func newRun(t *testing.T, name string, options cache.Options) *run {
	r := &run{T: t, namespace: strings.ToLower(name), passes: make(map[string]int)}
	options.DefaultNamespaces = map[string]cache.Config{r.namespace: {}}
	var err error
	r.Client, err = client.New(server, client.Options{})
	r.must(err)
	namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: r.namespace}}
	r.must(r.Create(t.Context(), namespace))
	r.mgr, err = ctrl.NewManager(server, ctrl.Options{
		Cache: options, Metrics: metrics.Options{BindAddress: "0"}, Controller: config.Controller{SkipNameValidation: new(true)},
	})
	r.must(err)
	return r
}

func (r *run) must(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

func (r *run) locked(f func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	f()
}

// A flaky client fails to create a Secret when its run says so.
type flaky struct {
	client.Client
	run *run
}

func (c flaky) Create(ctx context.Context, obj client.Object, opts ...client.CreateOption) error {
	var fail bool
	if c.run.locked(func() { fail, c.run.failWrite = c.run.failWrite, false }); fail {
		return apierrors.NewTimeoutError("injected", 0)
	}
	return c.Client.Create(ctx, obj, opts...)
}

// start runs c, and returns after its first pass over the App.
func (r *run) start(c controller) {
	r.must(c.Setup(r.mgr, func(inner reconcile.Reconciler) reconcile.Reconciler {
		return reconcile.Func(func(ctx context.Context, req ctrl.Request) (res ctrl.Result, err error) {
			if req.Name == "app" {
				res, err = inner.Reconcile(ctx, req)
			}
			r.locked(func() {
				if r.passes[req.Name]++; err == nil && !res.IsZero() || err != nil && !errors.Is(err, reconcile.TerminalError(nil)) {
					r.queued++
				}
			})
			return res, err
		})
	}))
	for _, kind := range []client.Object{&api.App{}, &api.Database{}} {
		informer, err := r.mgr.GetCache().GetInformer(r.Context(), kind)
		r.must(err)
		_, err = informer.AddEventHandler(toolscache.ResourceEventHandlerFuncs{UpdateFunc: func(_, _ any) { r.locked(func() { r.events++ }) }})
		r.must(err)
	}
	r.must(r.Create(r.Context(), &api.App{ObjectMeta: r.meta("app")}))
	stopped := make(chan error)
	go func() { stopped <- r.mgr.Start(r.Context()) }()
	r.Cleanup(func() { r.must(<-stopped) })
	r.until("the first pass", func() bool { return r.passes["app"] > 0 })
}

func (r *run) meta(name string) metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: r.namespace, Name: name}
}

func (r *run) until(what string, cond func() bool) {
	r.Helper()
	err := wait.PollUntilContextTimeout(r.Context(), 5*time.Millisecond, time.Minute, true, func(context.Context) (done bool, _ error) {
		r.locked(func() { done = cond() })
		return done, nil
	})
	if err != nil {
		r.Fatalf("waiting for %s: %v", what, err)
	}
}

func (r *run) app() *api.App {
	app := &api.App{ObjectMeta: r.meta("app")}
	r.must(r.Get(r.Context(), client.ObjectKeyFromObject(app), app))
	return app
}

func (r *run) converges() {
	r.until("the App to be ready", func() bool { return r.app().Status.Ready })
}

// stalls checks that nothing is left to make the App ready, once the cache has seen so many events.
func (r *run) stalls(events int) {
	r.until("the events", func() bool { return r.events >= events })
	// The queue is in order, so what an event has queued comes before an App that is created after it.
	r.must(r.Create(r.Context(), &api.App{ObjectMeta: r.meta("probe")}))
	r.until("a pass over the probe", func() bool { return r.passes["probe"] > 0 })
	app := r.app()
	r.locked(func() {
		if r.passes["app"] != 1 || r.queued > 0 || app.Status.Ready {
			r.Errorf("got %d passes, %d requeues and ready = %v; want it stuck after one", r.passes["app"], r.queued, app.Status.Ready)
		}
	})

	// Only the wake-up was missing.
	app.Spec.Revision++
	r.must(r.Update(r.Context(), app))
	r.converges()
}
