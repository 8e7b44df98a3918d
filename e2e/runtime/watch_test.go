package runtime

import (
	"context"
	"slices"
	"testing"
	"testing/synctest"

	"github.com/go-logr/logr"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/api/meta/testrestmapper"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/kubernetes/scheme"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/cache/informertest"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/config"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllertest"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

// A fakeManager gives the real builder fake informers in place of a cluster.
type fakeManager struct {
	manager.Manager
	informers  informertest.FakeInformers
	controller manager.Runnable
}

func (m *fakeManager) Add(r manager.Runnable) error { m.controller = r; return nil }
func (m *fakeManager) GetCache() cache.Cache        { return &m.informers }
func (*fakeManager) GetLogger() logr.Logger         { return logr.Discard() }
func (*fakeManager) GetScheme() *runtime.Scheme     { return scheme.Scheme }

func (*fakeManager) GetRESTMapper() meta.RESTMapper {
	return testrestmapper.TestOnlyStaticRESTMapper(scheme.Scheme)
}

func (*fakeManager) GetControllerOptions() config.Controller {
	return config.Controller{SkipNameValidation: new(true)}
}

// informer returns the informer for obj's type. FakeInformers has no lock, so
// make every informer before the controller starts.
func (m *fakeManager) informer(t *testing.T, obj client.Object) *controllertest.FakeInformer {
	t.Helper()
	informer, err := m.informers.FakeInformerFor(t.Context(), obj)
	if err != nil {
		t.Fatal(err)
	}
	return informer
}

// TestOwnedObject shows that an owner reference alone wakes nobody.
func TestOwnedObject(t *testing.T) {
	tests := []struct {
		name  string
		watch func(*builder.Builder, manager.Manager)
		wakes bool
	}{
		{"For alone", func(*builder.Builder, manager.Manager) {}, false},
		{"Owns another type", func(b *builder.Builder, _ manager.Manager) { b.Owns(&corev1.Service{}) }, false},
		{"Owns", func(b *builder.Builder, _ manager.Manager) { b.Owns(&corev1.Secret{}) }, true},
		{"Watches with an owner handler", func(b *builder.Builder, m manager.Manager) {
			b.Watches(&corev1.Secret{}, handler.EnqueueRequestForOwner(m.GetScheme(), m.GetRESTMapper(), &corev1.ConfigMap{}))
		}, true},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				owner := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: "default", Name: "owner"}}
				owned := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: "default", Name: "owned"}}
				if err := controllerutil.SetControllerReference(owner, owned, scheme.Scheme); err != nil {
					t.Fatal(err)
				}

				mgr := new(fakeManager)
				configMaps, secrets := mgr.informer(t, owner), mgr.informer(t, owned)
				mgr.informer(t, &corev1.Service{})

				var reconciled journal[string]
				b := builder.ControllerManagedBy(mgr).For(&corev1.ConfigMap{})
				test.watch(b, mgr)
				err := b.Complete(reconcile.Func(func(_ context.Context, req reconcile.Request) (reconcile.Result, error) {
					reconciled.add(req.Name)
					return empty, nil
				}))
				if err != nil {
					t.Fatal(err)
				}
				run(t, mgr.controller)

				expect := func(event string, wakes bool) {
					t.Helper()
					settle()
					var want []string
					if wakes {
						want = []string{owner.Name}
					}
					if got := reconciled.take(); !slices.Equal(got, want) {
						t.Errorf("after %s: reconciled %v, want %v", event, got, want)
					}
				}
				configMaps.Add(owner)
				expect("creating the owner", true)
				changed := owned.DeepCopy()
				changed.ResourceVersion = "2"
				secrets.Update(owned, changed)
				expect("changing the owned object", test.wakes)
				secrets.Delete(changed)
				expect("deleting the owned object", test.wakes)
			})
		})
	}
}
