package chores

import (
	"context"

	"example.com/operator/env"
	authv1 "k8s.io/api/authentication/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

var app = &env.App{}

func annotatePods() error        { return env.Client.Update(env.Ctx, &env.ConfigMap{}) }
func deleteUnusedSecrets() error { return env.Client.Delete(env.Ctx, &env.Secret{}) }
func pruneSecrets() error        { return env.Client.Delete(env.Ctx, &env.Secret{}) }
func scale() error               { return env.Client.Update(env.Ctx, &env.Database{}) }

func steps() error {
	if err := annotatePods(); err != nil {
		env.Log.Error(err, "cannot annotate")
	}
	if err := deleteUnusedSecrets(); err != nil {
		env.Log.Error(err, "cannot delete")
	}
	annotatePods()                  // want `is discarded`
	if err := scale(); err != nil { // want `is only logged`
		env.Log.Error(err, "cannot scale")
	}
	return nil
}

func finalize() error {
	if err := pruneSecrets(); err != nil { // want `is only logged`
		env.Log.Error(err, "cannot prune")
	}
	return nil
}

func goesOn() error {
	if err := scale(); err != nil {
		// The size is only a hint, so move on.
		env.Log.Error(err, "cannot scale")
	}
	if err := scale(); err != nil {
		env.Log.Error(err, "cannot scale; continuing")
	}
	if err := scale(); err != nil { // want `is only logged`
		env.Log.Error(err, "cannot scale")
	}
	// Continue with the rest.
	return env.Do()
}

func reads() error {
	if err := env.Client.Get(env.Ctx, env.Key, &env.Secret{}); err != nil {
		env.Log.Error(err, "it is not in the cache")
	}
	if _, err := env.Secrets.Get(env.Ctx, "tls", metav1.GetOptions{}); err != nil { // want `is only logged`
		env.Log.Error(err, "the server does not answer")
	}
	return nil
}

func scratch(secret *env.Secret) error {
	defer func() {
		if err := env.Client.Delete(env.Ctx, secret); err != nil {
			env.Log.Error(err, "cannot tidy up")
		}
	}()
	return env.Client.Create(env.Ctx, secret)
}

func ownLogger(log interface {
	Errorf(string, ...any)
	Fatalf(string, ...any)
},
) error {
	if err := scale(); err != nil {
		log.Fatalf("cannot scale: %v", err)
	}
	if err := scale(); err != nil { // want `is only logged`
		log.Errorf("cannot scale: %v", err)
	}
	return nil
}

type reviews interface {
	Create(context.Context, *authv1.TokenReview, metav1.CreateOptions) (*authv1.TokenReview, error)
}

func reviewInNoPass(client reviews) error {
	if _, err := client.Create(env.Ctx, &authv1.TokenReview{}, metav1.CreateOptions{}); err != nil {
		env.Log.Error(err, "cannot review")
	}
	return nil
}

func pass(ctx context.Context, _ ctrl.Request) (ctrl.Result, error) {
	_ = []any{steps, goesOn, reads, scratch, ownLogger}
	if env.Cond() {
		if err := finalize(); err != nil {
			return ctrl.Result{}, err
		}
		controllerutil.RemoveFinalizer(app, "example.com/release")
		return ctrl.Result{}, env.Client.Update(ctx, app)
	}
	return ctrl.Result{}, nil
}

func setUp() { ctrl.NewControllerManagedBy(nil).For(app).Complete(reconcile.Func(pass)) }
