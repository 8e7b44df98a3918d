package cluster

import (
	"os"
	"reflect"
	"regexp"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/reconcilelint/reconcilelint/e2e/cluster/api"
	"github.com/reconcilelint/reconcilelint/e2e/cluster/rules"
	"github.com/reconcilelint/reconcilelint/e2e/cluster/step"
)

type program interface {
	controller
	Use(client.Client)
}

// A trial runs a controller, and checks that it shows its fault, or else that it works.
type trial func(r *run, c controller, faulty bool)

// pair lints and runs a faulty controller, of which the linter must say want, and its twin, of which it must say nothing.
func pair(t *testing.T, faulty, mended program, want string, try trial) {
	for c, want := range map[program]string{faulty: want, mended: ""} {
		name := reflect.TypeOf(c).Elem().Name()
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := newRun(t, "rule-"+name, cache.Options{})
			for _, f := range r.linted(name, want) {
				r.followed(f, name+"Mended")
			}
			c.Use(flaky{r.mgr.GetClient(), r})
			try(r, c, want != "")
		})
	}
}

func read(t *testing.T, name string) string {
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// squeeze removes what gofmt is free to change.
func squeeze(code string) string {
	return strings.Join(strings.Fields(strings.ReplaceAll(code, ";", "")), "")
}

var addition = regexp.MustCompile(`\badd ((?:Owns|Watch|UpdateFunc).*)`)

// followed checks that the set-up of the twin has the very line that f says to add, if any.
func (r *run) followed(f finding, twin string) {
	_, setup, _ := strings.Cut(read(r.T, "rules/"+f.Rule+".go"), "func (r *"+twin+") Setup")
	setup, _, _ = strings.Cut(setup, "\n}\n")
	for _, s := range f.Path {
		if line := addition.FindStringSubmatch(s.Message); line != nil && !strings.Contains(squeeze(setup), squeeze(line[1])) {
			r.Errorf("%s lacks %s", twin, line[1])
		}
	}
}

func TestPagesQuoteThePrograms(t *testing.T) {
	example := regexp.MustCompile("(?s)## (?:Bad|Good)\n.*?```go\n(.*?)```")
	for _, rule := range []string{"unwatchedwait", "missingwatch", "filteredevent", "brokenwatch", "endlessretry", "hotloop", "blockedworker"} {
		examples := example.FindAllStringSubmatch(read(t, "../../docs/rules/"+rule+".md"), -1)
		if len(examples) != 2 {
			t.Errorf("the page of %s has %d examples", rule, len(examples))
		}
		for _, code := range examples {
			for part := range strings.SplitSeq(code[1], "\n\n") {
				if !strings.Contains(squeeze(read(t, "rules/"+rule+".go")), squeeze(part)) {
					t.Errorf("the page of %s has code that is not run:\n%s", rule, part)
				}
			}
		}
	}
}

var (
	ownedGetsReady = story{before: createDatabase, events: 2, after: databaseGetsReady.after}
	databaseGoesOn = story{events: 1, before: func(r *run) {
		r.must(r.Create(r.Context(), &api.Database{ObjectMeta: r.meta("app"), Spec: api.Spec{Paused: true}}))
	}, after: func(r *run) {
		r.must(r.Patch(r.Context(), &api.Database{ObjectMeta: r.meta("app")}, merge(`{"spec":{"paused":false}}`)))
	}}
	appGoesOn = story{events: 1, before: func(r *run) {
		createDatabase(r)
		r.initial.Spec.Paused = true
		r.primary = func(name string) client.Object { return &api.Database{ObjectMeta: r.meta(name)} }
	}, after: func(r *run) {
		r.must(r.Patch(r.Context(), r.app(), merge(`{"spec":{"paused":false}}`)))
	}}
	secretIsFilled = story{events: 1, before: func(r *run) { r.must(r.Create(r.Context(), step.Secret(r.initial))) }, after: func(r *run) {
		r.must(r.Patch(r.Context(), &corev1.Secret{ObjectMeta: r.meta("app")}, merge(`{"stringData":{"key":"value"}}`)))
	}}
	writesCollide = story{events: 1, before: func(r *run) { r.collide = true }}
)

func TestUnwatchedWait(t *testing.T) {
	const want = "unwatchedwait@stuck"
	pair(t, new(rules.Waits), new(rules.WaitsMended), want, databaseGetsReady.stall)
	pair(t, new(rules.Misses), new(rules.MissesMended), want, databaseAppears.stall)
	pair(t, new(rules.Pauses), new(rules.PausesMended), want, databaseGoesOn.stall)
	pair(t, new(rules.Copies), new(rules.CopiesMended), want, databaseGetsReady.stall)
}

func TestMissingWatch(t *testing.T) {
	const want = "missingwatch@stuck"
	pair(t, new(rules.Controls), new(rules.ControlsMended), want, ownedGetsReady.stall)
	pair(t, new(rules.Owns), new(rules.OwnsMended), want, ownedGetsReady.stall)
	pair(t, new(rules.Refers), new(rules.RefersMended), want, ownedGetsReady.stall)
}

func TestFilteredEvent(t *testing.T) {
	const want = "filteredevent@stuck"
	pair(t, new(rules.Filters), new(rules.FiltersMended), want, databaseGetsReady.stall)
	pair(t, new(rules.Contradicts), new(rules.ContradictsMended), want, databaseGetsReady.stall)
	pair(t, new(rules.Counts), new(rules.CountsMended), want, secretIsFilled.stall)
	pair(t, new(rules.Finalizes), new(rules.FinalizesMended), want, story{events: 1}.stall)
	pair(t, new(rules.Begins), new(rules.BeginsMended), want, story{events: 1}.stall)
	pair(t, new(rules.Yields), new(rules.YieldsMended), want, writesCollide.stall)
}

func TestBrokenWatch(t *testing.T) {
	const want = "brokenwatch@stuck"
	pair(t, new(rules.Asserts), new(rules.AssertsMended), want, databaseGetsReady.stall)
	pair(t, new(rules.Compares), new(rules.ComparesMended), want, databaseGetsReady.stall)
	pair(t, new(rules.Inverts), new(rules.InvertsMended), want, databaseGetsReady.stall)
	pair(t, new(rules.Maps), new(rules.MapsMended), want, databaseGetsReady.stall)
	pair(t, new(rules.Mistakes), new(rules.MistakesMended), want, appGoesOn.stall)
	pair(t, new(rules.Indexes), new(rules.IndexesMended), want, databaseGetsReady.stall)
	pair(t, new(rules.Opens), new(rules.OpensMended), "brokenwatch@delayed", wakesItself(2))
}

// wakesItself returns the trial in which the faulty controller's own writes lead to so many passes.
func wakesItself(passes int) trial {
	return func(r *run, c controller, faulty bool) {
		r.start(c)
		r.converges()
		if faulty {
			r.until("more passes", func() bool { return r.passes["app"] >= passes })
		} else if got, _ := r.settles(1); got != 1 {
			r.Errorf("got %d passes, want 1", got)
		}
	}
}

func TestHotLoop(t *testing.T) {
	pair(t, new(rules.Stamps), new(rules.StampsMended), "hotloop@delayed", wakesItself(5))
}

// deletion returns the trial in which the App, with the given finalizers, is deleted.
func deletion(finalizers ...string) trial {
	return func(r *run, c controller, faulty bool) {
		r.initial.Finalizers = finalizers
		r.start(c)
		r.converges()
		app := r.app()
		r.must(r.Delete(r.Context(), app))
		if faulty {
			r.until("the retries", func() bool { return r.queued >= 5 })
			if len(finalizers) > 0 {
				r.app() // it is still there
			}
			return
		}
		r.until("the App to go", func() bool {
			return r.passes["app"] > 1 && apierrors.IsNotFound(r.Get(r.Context(), client.ObjectKeyFromObject(app), app))
		})
		if _, queued := r.settles(0); queued > 0 {
			r.Errorf("got %d retries, want none", queued)
		}
	}
}

func TestEndlessRetry(t *testing.T) {
	pair(t, new(rules.Retries), new(rules.RetriesMended), "endlessretry@delayed", deletion())
	pair(t, new(rules.Lingers), new(rules.LingersMended), "endlessretry@delayed", deletion())
	pair(t, new(rules.Holds), new(rules.HoldsMended), "endlessretry@stuck", deletion("example.com/app"))
}

// starvation is the trial in which another App arrives while the first waits.
func starvation(r *run, c controller, faulty bool) {
	createDatabase(r)
	r.launch(c)
	r.until("the wait", func() bool { return r.reads > 0 })
	if faulty {
		r.must(r.Create(r.Context(), r.primary("probe")))
		var before int
		r.locked(func() { before = r.reads })
		r.until("more turns", func() bool { return r.reads >= before+20 })
		r.locked(func() {
			if len(r.passes) > 0 {
				r.Errorf("these passes have ended: %v", r.passes)
			}
		})
	} else {
		r.settles(0)
	}
	databaseGetsReady.after(r)
	r.converges()
}

func TestBlockedWorker(t *testing.T) {
	pair(t, new(rules.Sleeps), new(rules.SleepsMended), "blockedworker@stuck", starvation)
	pair(t, new(rules.Stays), new(rules.StaysMended), "blockedworker@stuck", starvation)
}
