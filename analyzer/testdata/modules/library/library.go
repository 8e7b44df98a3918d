// Package library stands for another team's module.
package library

import (
	"context"
	"errors"
	"os"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
)

var Later = ctrl.Result{RequeueAfter: time.Minute}

func missing() bool { return os.Getenv("READY") == "" }

// Ensure returns a requeue or an error, never both.
func Ensure() (ctrl.Result, error) {
	if missing() {
		return Later, nil
	}
	return ctrl.Result{}, os.Chdir("/")
}

// Verify returns both.
func Verify() (ctrl.Result, error) {
	if missing() {
		return Later, errors.New("missing")
	}
	return ctrl.Result{}, nil
}

func After(d time.Duration) (ctrl.Result, error) { return ctrl.Result{RequeueAfter: d}, nil }

type Certificate struct{ metav1.ObjectMeta }

func (*Certificate) DeepCopyObject() any { return nil }

func EnsureCertificate(ctx context.Context, c client.Client, owner client.Object) error {
	cert := &Certificate{}
	_, err := controllerutil.CreateOrUpdate(ctx, c, cert, func() error {
		return controllerutil.SetControllerReference(owner, cert, nil)
	})
	return err
}

func Fetch(ctx context.Context, c client.Client) error {
	return c.Get(ctx, client.ObjectKey{}, &Certificate{})
}

type Job struct{}

func (Job) Run() (ctrl.Result, error) { return Ensure() }

func Quiet() func() (ctrl.Result, error) {
	return func() (ctrl.Result, error) { return ctrl.Result{}, nil }
}

func Waiting() func() (ctrl.Result, error) { return Job{}.Run }

type Store interface {
	Load() error
	Parse() error
}

type store struct{ client client.Client }

func NewStore(c client.Client) Store { return store{c} }

func (s store) Load() error { return Fetch(context.Background(), s.client) }
func (store) Parse() error  { return errors.New("malformed") }
