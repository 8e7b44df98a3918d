package frameworks

import (
	"context"
	"testing"
	"time"

	"go.uber.org/zap"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	listers "k8s.io/client-go/listers/core/v1"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/tools/record"
	"knative.dev/pkg/client/injection/kube/reconciler/core/v1/secret"
	"knative.dev/pkg/controller"
	"knative.dev/pkg/reconciler"
)

// A knativeSpy is a reconciler and its rate limiter. It tells what becomes of the first pass.
type knativeSpy struct {
	err    error
	passes int
	fates  chan fate
}

func (s *knativeSpy) ReconcileKind(context.Context, *corev1.Secret) reconciler.Event {
	if s.passes++; s.passes > 1 {
		s.fates <- requeued
		return nil
	}
	return s.err
}

func (s *knativeSpy) When(any) time.Duration { s.fates <- backoff; return time.Hour }
func (s *knativeSpy) Forget(any)             { s.fates <- ended }
func (s *knativeSpy) NumRequeues(any) int    { return 0 }

func TestKnative(t *testing.T) {
	conflict := apierrors.NewConflict(schema.GroupResource{}, "a", errFailed)
	event := reconciler.NewEvent(corev1.EventTypeWarning, "Failed", "%w", errFailed)
	checkFates(t, knativeFate, []row{
		{errFailed, backoff, backoff},
		{controller.NewPermanentError(errFailed), ended, ended},
		{controller.NewPermanentError(conflict), backoff, backoff},
		{controller.NewSkipKey("a"), ended, ended},
		{controller.NewRequeueAfter(time.Millisecond), requeued, requeued},
		{controller.NewRequeueImmediately(), requeued, requeued},
		{event, ended, backoff},
	})
}

func knativeFate(t *testing.T, err error) fate {
	store := cache.NewIndexer(cache.MetaNamespaceKeyFunc, nil)
	if err := store.Add(&corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: "n", Name: "a"}}); err != nil {
		t.Fatal(err)
	}
	spy, log := &knativeSpy{err: err, fates: make(chan fate, 8)}, zap.NewNop().Sugar()
	r := secret.NewReconciler(t.Context(), log, nil, listers.NewSecretLister(store), new(record.FakeRecorder), spy)
	impl := controller.NewContext(t.Context(), r, controller.ControllerOptions{Logger: log, RateLimiter: spy})
	if err := r.(reconciler.LeaderAware).Promote(reconciler.UniversalBucket(), func(reconciler.Bucket, types.NamespacedName) {}); err != nil {
		t.Fatal(err)
	}
	impl.Reconciler = struct{ controller.Reconciler }{r} // so that it holds no election, which would queue the key again
	impl.EnqueueKey(types.NamespacedName{Namespace: "n", Name: "a"})
	go func() { _ = impl.RunContext(t.Context(), 1) }()
	return <-spy.fates
}
