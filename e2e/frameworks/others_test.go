package frameworks

import (
	"context"
	"testing"
	"time"

	ackconfig "github.com/aws-controllers-k8s/runtime/pkg/config"
	ackerr "github.com/aws-controllers-k8s/runtime/pkg/errors"
	"github.com/aws-controllers-k8s/runtime/pkg/requeue"
	ackruntime "github.com/aws-controllers-k8s/runtime/pkg/runtime"
	ackcache "github.com/aws-controllers-k8s/runtime/pkg/runtime/cache"
	acktypes "github.com/aws-controllers-k8s/runtime/pkg/types"
	"github.com/crossplane/crossplane-runtime/v2/pkg/reconciler/managed"
	"github.com/crossplane/crossplane-runtime/v2/pkg/resource"
	"github.com/crossplane/crossplane-runtime/v2/pkg/resource/fake"
	"github.com/crossplane/crossplane-runtime/v2/pkg/test"
	gardener "github.com/gardener/gardener/pkg/controllerutils/reconciler"
	"github.com/go-logr/logr"
	lasso "github.com/rancher/lasso/pkg/controller"
	"github.com/rancher/wrangler/v3/pkg/generic"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

// fateOf is what controller-runtime makes of a pass.
func fateOf(res reconcile.Result, err error) fate {
	switch {
	case err == nil && res.RequeueAfter > 0:
		return requeued
	case err == nil && res.IsZero():
		return ended
	}
	return backoff
}

type ackFactory struct {
	acktypes.AWSResourceManagerFactory
	acktypes.AWSResourceDescriptor
}

func (f ackFactory) ResourceDescriptor() acktypes.AWSResourceDescriptor { return f }
func (ackFactory) RequeueOnSuccessSeconds() int                         { return 0 }
func (ackFactory) GroupVersionKind() schema.GroupVersionKind            { return schema.GroupVersionKind{} }

func TestACK(t *testing.T) {
	r := ackruntime.NewReconciler(nil, ackFactory{}, logr.Discard(), ackconfig.Config{}, nil, ackcache.Caches{}, nil).(interface {
		HandleReconcileError(context.Context, acktypes.AWSResource, acktypes.AWSResource, error) (reconcile.Result, error)
	})
	checkFates(t, func(t *testing.T, err error) fate { return fateOf(r.HandleReconcileError(t.Context(), nil, nil, err)) }, []row{
		{ackerr.Terminal, ended, backoff},
		{requeue.NeededAfter(errFailed, time.Minute), requeued, requeued},
		{requeue.Needed(errFailed), backoff, backoff},
	})
}

func TestGardener(t *testing.T) {
	checkFates(t, func(_ *testing.T, err error) fate { return fateOf(gardener.ReconcileErr(err)) }, []row{
		{&gardener.RequeueAfterError{RequeueAfter: time.Minute}, requeued, backoff},
	})
}

func TestWrangler(t *testing.T) {
	checkFates(t, func(t *testing.T, err error) fate {
		var h lasso.SharedHandler
		h.Register(t.Context(), "test", lasso.SharedControllerHandlerFunc(func(string, runtime.Object) (runtime.Object, error) { return nil, err }))
		return fateOf(reconcile.Result{}, h.OnChange("a", nil))
	}, []row{{generic.ErrSkip, ended, ended}, {lasso.ErrIgnore, ended, ended}, {errFailed, backoff, backoff}})
}

func TestCrossplane(t *testing.T) {
	run := func(t *testing.T, err error) fate {
		manager := &fake.Manager{Client: test.NewMockClient(), Scheme: fake.SchemeWith(new(fake.ModernManaged))}
		external := &managed.ExternalClientFns{
			ObserveFn: func(context.Context, resource.Managed) (managed.ExternalObservation, error) {
				return managed.ExternalObservation{ResourceExists: true, ResourceUpToDate: true}, err
			},
			DisconnectFn: func(context.Context) error { return nil },
		}
		r := managed.NewReconciler(manager, resource.ManagedKind(fake.GVK(new(fake.ModernManaged))), managed.WithInitializers(),
			managed.WithExternalConnector(managed.ExternalConnectorFn(func(context.Context, resource.Managed) (managed.ExternalClient, error) { return external, nil })))
		return fateOf(r.Reconcile(t.Context(), reconcile.Request{}))
	}
	checkFates(t, run, []row{{reconcile.TerminalError(errFailed), backoff, backoff}})
	if got := run(t, nil); got != requeued {
		t.Errorf("success: got %s, want a poll", got)
	}
}
