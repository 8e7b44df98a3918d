package effect_test

import (
	"go/types"
	"slices"
	"testing"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/effect"
	"github.com/reconcilelint/reconcilelint/internal/model"
	"github.com/reconcilelint/reconcilelint/internal/ssatest"
	"github.com/reconcilelint/reconcilelint/internal/trace"
)

const program = `
-- context --
package context
type Context interface{}
-- sigs.k8s.io/controller-runtime/pkg/client --
package client
import "context"
type Object interface{ DeepCopyObject() any }
type Option interface{}
type Client interface {
	Get(context.Context, string, Object, ...Option) error
	Create(context.Context, Object, ...Option) error
}
-- sigs.k8s.io/controller-runtime/pkg/controller/controllerutil --
package controllerutil
import "sigs.k8s.io/controller-runtime/pkg/client"
func SetControllerReference(owner, owned client.Object) {}
-- k8s.io/client-go/util/workqueue --
package workqueue
type Interface interface{ Done(any); Forget(any) }
-- p --
package p
import (
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
)
type App struct{ Spec struct{ Paused bool }; Labels map[string]string }
type Secret struct{}
func (*App) DeepCopyObject() any { return nil }
func (*Secret) DeepCopyObject() any { return nil }
var c client.Client
var hook func(*App)

func a(obj client.Object) { c.Get(nil, "", obj) }
func b(owner, owned client.Object) { controllerutil.SetControllerReference(owner, owned); c.Create(nil, owned) }
func pause(flag *bool) { *flag = true }

func throughHelpers(app *App) { a(&Secret{}); b(app, &Secret{}) }
func queues(q workqueue.Interface) { defer func() { q.Done(nil) }() }
func writes(app, copied, given *App) {
	spec := &app.Spec
	pause(&spec.Paused)
	app.Labels["a"] = "b"
	own := *copied
	own.Spec.Paused = true
	hook(given)
}
`

// effects returns those of each function of the program.
func effects(t *testing.T) map[string]effect.Set {
	pkg := ssatest.Build(t, program)
	found := make(map[string]effect.Set)
	finder := effect.Finder{
		Known: make(trace.Known), Aliases: make(trace.Aliases),
		HasBody:   func(fn *types.Func) bool { return fn.Pkg() == pkg.Pkg },
		Functions: func(ssa.Value) []trace.Callee { return nil },
		Callees: func(call *ssa.CallCommon) ([]trace.Callee, bool) {
			if fn := call.StaticCallee(); fn != nil {
				return []trace.Callee{trace.CalleeOf(fn)}, true
			}
			return nil, false
		},
		Callee: func(callee trace.Callee) effect.Set {
			if callee.Func == nil {
				return effect.Set{}
			}
			return found[callee.Func.Name()]
		},
	}
	for _, name := range []string{"a", "b", "pause", "throughHelpers", "queues", "writes"} {
		found[name] = finder.Function(pkg.Func(name))
	}
	return found
}

func TestKindsAreBoundAtEachCall(t *testing.T) {
	all := effects(t)
	if got, want := all["a"].Kinds(model.VerbGet), []effect.Kind{{Param: 1}}; !slices.Equal(got, want) {
		t.Errorf("the helper reads %v, want %v", got, want)
	}
	s, secret := all["throughHelpers"], []effect.Kind{{Name: "p.Secret"}}
	if !slices.Equal(s.Kinds(model.VerbGet), secret) || !slices.Equal(s.Kinds(model.VerbCreate), secret) {
		t.Errorf("its caller reads %v and creates %v, want %v", s.Kinds(model.VerbGet), s.Kinds(model.VerbCreate), secret)
	}
	if len(s.Owns) != 1 || s.Owns[0].Owner.Name != "p.App" || s.Owns[0].Owned != secret[0] {
		t.Errorf("its caller owns %v, want a Secret for an App", s.Owns)
	}
}

func TestClosuresCount(t *testing.T) {
	if got := effects(t)["queues"].Queue; got != effect.Done {
		t.Errorf("got the operations %b, want Done", got)
	}
}

func TestWrites(t *testing.T) {
	want := []effect.Write{{Param: 1, Steps: "Labels/*/"}, {Param: 1, Steps: "Spec/Paused/"}, {Param: 3}}
	if got := effects(t)["writes"].Writes; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
