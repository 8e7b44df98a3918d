package cluster

import (
	"reflect"
	"strings"
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/reconcilelint/reconcilelint/e2e/cluster/api"
	"github.com/reconcilelint/reconcilelint/e2e/cluster/impact"
	"github.com/reconcilelint/reconcilelint/e2e/cluster/resync"
)

// A story is what happens to a controller.
type story struct {
	before, after func(*run) // its first pass
	events        int        // the updates that its cache then sees
	cache         cache.Options
}

// stall runs c through s, and checks that it stalls if it is faulty, and else converges.
func (s story) stall(r *run, c controller, faulty bool) {
	if s.before != nil {
		s.before(r)
	}
	r.start(c)
	if s.after != nil {
		s.after(r)
	}
	if faulty {
		r.stalls(s.events)
	} else {
		r.converges()
	}
}

func createDatabase(r *run) { r.must(r.Create(r.Context(), &api.Database{ObjectMeta: r.meta("app")})) }

func failWrite(r *run) { r.failWrite = true }

var (
	databaseGetsReady = story{before: createDatabase, events: 1, after: func(r *run) {
		db := &api.Database{ObjectMeta: r.meta("app")}
		r.must(r.Status().Patch(r.Context(), db, merge(`{"status":{"ready":true}}`)))
	}}
	databaseAppears   = story{after: createDatabase}
	writeFails        = story{before: failWrite}
	writeFailsResyncs = story{before: failWrite, events: 1, cache: resync.Cache()}
)

// tell checks that the linter says want of the controller C, and that C then stalls if that is "stuck", and else converges.
func tell[C interface {
	controller
	~struct{ client.Client }
}](t *testing.T, s story, want string) {
	name := reflect.TypeFor[C]().Name()
	t.Run(name, func(t *testing.T) {
		t.Parallel()
		r := newRun(t, name, s.cache)
		r.linted(name, want)
		s.stall(r, C{flaky{r.mgr.GetClient(), r}}, strings.Contains(want, "@stuck"))
	})
}

func TestImpact(t *testing.T) {
	tell[impact.Unwatched](t, databaseGetsReady, "discardedresult@stuck")
	tell[impact.Watched](t, databaseGetsReady, "discardedresult@minor")
	tell[impact.Filtered](t, databaseGetsReady, "discardedresult@stuck")
	tell[impact.Polls](t, databaseGetsReady, "discardedresult@delayed")
	tell[impact.Owned](t, story{}, "discardedresult@minor")
	tell[impact.OwnWrite](t, story{}, "discardedresult@minor")
	tell[impact.OwnWriteFiltered](t, story{events: 1}, "discardedresult@stuck")
	tell[impact.FailedWrite](t, writeFails, "swallowederror@stuck")
	tell[impact.FlagBesideError](t, writeFails, "requeuewitherror@minor")
	tell[impact.DelayBesideError](t, writeFails, "requeuewitherror@delayed")
	tell[impact.DelayBesideTerminal](t, writeFails, "requeuewitherror@stuck terminalerror@stuck")
	tell[impact.CachedRead](t, databaseAppears, "")
	tell[resync.Resynced](t, writeFailsResyncs, "swallowederror@delayed")
	tell[resync.ResyncDropped](t, writeFailsResyncs, "swallowederror@stuck")
}
