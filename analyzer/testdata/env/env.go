// Package env holds what the cases cannot see into.
package env

import (
	"context"

	"github.com/go-logr/logr"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

var (
	Cond   func() bool
	Do     func() error
	Items  []string
	Log    logr.Logger
	Ctx    context.Context
	Client client.Client
	Key    client.ObjectKey

	Secrets SecretInterface
	Lister  SecretLister
)

type (
	App struct {
		metav1.ObjectMeta
		Spec, Status State
	}
	Database struct {
		metav1.ObjectMeta
		Spec, Status State
	}
	DatabaseList struct {
		metav1.ObjectMeta
		Items []Database
	}
	AppList struct {
		metav1.ObjectMeta
		Items []App
	}
	State struct {
		Ready, Paused   bool
		Phase, Database string
		Checked         metav1.Time
		Conditions      []Condition
	}
	Condition struct {
		Type, Status string
		Since        metav1.Time
	}
	Secret    struct{ metav1.ObjectMeta }
	ConfigMap struct{ metav1.ObjectMeta }
)

func (*App) DeepCopyObject() any          { return nil }
func (*Database) DeepCopyObject() any     { return nil }
func (*AppList) DeepCopyObject() any      { return nil }
func (*DatabaseList) DeepCopyObject() any { return nil }
func (*Secret) DeepCopyObject() any       { return nil }
func (*ConfigMap) DeepCopyObject() any    { return nil }

// SecretInterface and SecretLister have the shape of generated code.
type SecretInterface interface {
	Get(context.Context, string, metav1.GetOptions) (*Secret, error)
	Create(context.Context, *Secret, metav1.CreateOptions) (*Secret, error)
}

type SecretLister interface {
	Get(name string) (*Secret, error)
}

type SecretInformer interface {
	Informer() cache.SharedIndexInformer
	Lister() SecretLister
}
