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

// A finding is what the linter says of a controller under this folder.
type finding struct {
	Function, Rule, Impact string
	Path                   []struct{ Message string }
}

var lint = sync.OnceValues(func() ([]finding, error) {
	const optIn = "blockedworker,endlessretry,filteredevent,hotloop,missingwatch,unwatchedwait"
	out, err := exec.Command("../../bin/reconcilelint", "-no-cache", "-enable", optIn, "-format", "json", "./...").Output()
	var report struct{ Findings []finding }
	if json.Unmarshal(out, &report) != nil {
		return nil, fmt.Errorf(`%w; run "make cluster"`, err)
	}
	return report.Findings, nil
})

// linted checks that the findings in the methods of the type name are want, as "rule@impact", and returns them.
func (r *run) linted(name, want string) []finding {
	all, err := lint()
	r.must(err)
	var found []finding
	var got []string
	for _, f := range all {
		if strings.HasPrefix(f.Function, name+".") {
			found, got = append(found, f), append(got, f.Rule+"@"+f.Impact)
		}
	}
	if strings.Join(got, " ") != want {
		r.Errorf("the linter says %q, want %q", got, want)
	}
	return found
}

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
	initial       *api.App
	primary       func(name string) client.Object // makes an object of the kind that the controller is for

	mu        sync.Mutex
	passes    map[string]int // by the name of the App
	queued    int            // the passes that asked for another
	events    int            // the updates and resyncs that the cache has seen
	reads     int            // of a Database
	collide   bool           // someone else writes the App just after it is read
	failWrite bool           // the next Secret cannot be created
}

func newRun(t *testing.T, name string, options cache.Options) *run {
	r := &run{T: t, namespace: strings.ToLower(name), passes: make(map[string]int)}
	r.initial = &api.App{ObjectMeta: r.meta("app"), Spec: api.Spec{Database: "app"}}
	r.primary = func(name string) client.Object { return &api.App{ObjectMeta: r.meta(name)} }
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

// A flaky client fails to create a Secret, or causes a Conflict, when its run says so.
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

func (c flaky) Get(ctx context.Context, key client.ObjectKey, obj client.Object, opts ...client.GetOption) error {
	err := c.Client.Get(ctx, key, obj, opts...)
	var collide bool
	c.run.locked(func() {
		collide, c.run.collide = c.run.collide, false
		if _, ok := obj.(*api.Database); ok {
			c.run.reads++
		}
	})
	if collide {
		c.run.label()
	}
	return err
}

func merge(patch string) client.Patch { return client.RawPatch(client.Merge.Type(), []byte(patch)) }

// label changes the App, but not its generation.
func (r *run) label() {
	r.must(r.Patch(r.Context(), &api.App{ObjectMeta: r.meta("app")}, merge(`{"metadata":{"labels":{"seen":"yes"}}}`)))
}

// start runs c, and returns after its first pass over the App.
func (r *run) start(c controller) {
	r.launch(c)
	r.until("the first pass", func() bool { return r.passes["app"] > 0 })
}

func (r *run) launch(c controller) {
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
	for _, kind := range []client.Object{&api.App{}, &api.Database{}, &corev1.Secret{}} {
		informer, err := r.mgr.GetCache().GetInformer(r.Context(), kind)
		r.must(err)
		_, err = informer.AddEventHandler(toolscache.ResourceEventHandlerFuncs{UpdateFunc: func(_, _ any) { r.locked(func() { r.events++ }) }})
		r.must(err)
	}
	r.must(r.Create(r.Context(), r.initial))
	stopped := make(chan error)
	go func() { stopped <- r.mgr.Start(r.Context()) }()
	r.Cleanup(func() { r.must(<-stopped) })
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

// settles returns the passes over the App, once the cache has seen so many events and what they have queued has run.
func (r *run) settles(events int) (passes, queued int) {
	r.until("the events", func() bool { return r.events >= events })
	// The queue is in order, so what an event has queued comes before an object that is created after it.
	r.must(r.Create(r.Context(), r.primary("probe")))
	r.until("a pass over the probe", func() bool { return r.passes["probe"] > 0 })
	r.locked(func() { passes, queued = r.passes["app"], r.queued })
	return passes, queued
}

// stalls checks that nothing is left to make the App ready, once the cache has seen so many events.
func (r *run) stalls(events int) {
	if passes, queued := r.settles(events); passes != 1 || queued > 0 || r.app().Status.Ready {
		r.Errorf("got %d passes, %d requeues and ready = %v; want it stuck after one", passes, queued, r.app().Status.Ready)
	}
	// Only the wake-up was missing.
	r.must(r.Patch(r.Context(), r.primary("app"), merge(`{"spec":{"revision":1}}`)))
	r.converges()
}
