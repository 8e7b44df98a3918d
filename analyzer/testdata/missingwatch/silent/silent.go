package silent

import (
	"example.com/library"
	"example.com/operator/env"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/source"
)

func reconcile(app *env.App, secret *env.Secret, config *env.ConfigMap, cert *library.Certificate) {
	ctrl.SetControllerReference(app, secret, nil)
	ctrl.SetControllerReference(app, config, nil)
	for _, owner := range []client.Object{app, secret, config, cert} {
		library.EnsureCertificate(env.Ctx, env.Client, owner)
	}
}

func watched() error {
	b := ctrl.NewControllerManagedBy(nil).Named("app").For(&env.App{})
	for _, obj := range []client.Object{&env.Secret{}} {
		b = b.Owns(obj)
	}
	b.WatchesRawSource(source.Kind(nil, &env.ConfigMap{}, nil))
	return b.Watches(&library.Certificate{}, nil).Complete(nil)
}

func builderLeaves(extend func(*builder.Builder)) error {
	b := ctrl.NewControllerManagedBy(nil).For(&env.Secret{})
	extend(b)
	return b.Complete(nil)
}

func controllerIsKept() (controller.Controller, error) {
	return ctrl.NewControllerManagedBy(nil).For(&env.ConfigMap{}).Build(nil)
}

func unknownKind(obj client.Object) error {
	return ctrl.NewControllerManagedBy(nil).For(&library.Certificate{}).Owns(obj).Complete(nil)
}
