package cli

import (
	"os"
	"strings"
	"testing"
)

// The findings in testdata/shop.txtar.
const (
	shopDelayed = "app/app.go:31 requeuedelay"
	shopMinor   = "steps/steps.go:15 requeuewitherror"
	shopStuck   = "steps/steps.go:21 swallowederror"
	shopUnknown = "steps/steps.go:28 swallowederror"
)

func TestMinImpact(t *testing.T) {
	r := unpack(t, "testdata/shop.txtar")
	r.run("").want(1, shopDelayed, shopMinor, shopStuck, shopUnknown)
	r.run("-min-impact delayed").want(1, shopDelayed, shopStuck, shopUnknown)
	r.run("-min-impact stuck").want(1, shopStuck, shopUnknown)
	r.run("-min-impact unknown").want(2).says("stuck, delayed or minor")

	const count = "3 findings in 3 packages: 1 stuck, 1 unknown, 1 delayed; -min-impact hides 1\n"
	if res := r.run("-min-impact delayed -v"); !strings.HasSuffix(res.stderr, count) {
		t.Errorf("got %q, want the count %q", res.stderr, count)
	}
}

func TestImportersSettleAnImpact(t *testing.T) {
	r := unpack(t, "testdata/shop.txtar")
	r.run("./steps").prints("steps/steps.go:21: unknown: no controller")
	r.run("./...").prints("app/app.go:36: stuck: no event is due, and no poll of AppReconciler is sure to follow")
}

// The file was written by the first release, and holds a finding that a watch now makes silent.
func TestBaselineOfVersion1(t *testing.T) {
	r := unpack(t, "testdata/shop.txtar")
	data, err := os.ReadFile("testdata/shop-baseline-v1.json")
	if err != nil {
		t.Fatal(err)
	}
	r.write("baseline.json", string(data))
	r.run("-baseline baseline.json").want(0).says()
	r.run("-baseline baseline.json -min-impact stuck").want(0).says()
}

func TestResyncInAnImporterLowersStuck(t *testing.T) {
	r := unpack(t, "testdata/shop.txtar")
	r.write("main.go", `package main

import (
	"time"

	"example.com/shop/app"
	"sigs.k8s.io/controller-runtime/pkg/cache"
)

func main() {
	period := time.Minute
	_ = cache.Options{SyncPeriod: &period}
	app.Setup(nil)
}
`)
	r.edit("app/app.go", "return ctrl.Result{RequeueAfter: 30}, nil", "if r.Create(ctx, &api.Secret{}) != nil { return ctrl.Result{}, nil }; return ctrl.Result{}, r.Delete(ctx, nil)")
	r.run("./app").prints("stuck: no event is due, and no poll of DatabaseReconciler")
	r.run(". ./app").prints("delayed: the work waits for the resync, every 1m0s")
}
