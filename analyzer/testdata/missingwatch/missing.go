package missingwatch

import (
	"example.com/library"
	"example.com/operator/env"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
)

type wrapper struct{ *env.Secret }

type settings struct{ owners []metav1.OwnerReference }

func noObject(app *env.App) *settings {
	return &settings{[]metav1.OwnerReference{*metav1.NewControllerRef(app, "App")}}
}

func own(app *env.App) error {
	ctrl.SetControllerReference(app, &env.Secret{}, nil)
	ctrl.SetControllerReference(app, &wrapper{}, nil)
	ctrl.SetControllerReference(&env.Secret{}, &env.App{}, nil)
	_ = env.Client.Create(env.Ctx, &env.ConfigMap{ObjectMeta: metav1.ObjectMeta{
		OwnerReferences: []metav1.OwnerReference{*metav1.NewControllerRef(app, "App")},
	}})
	return library.EnsureCertificate(env.Ctx, env.Client, app)
}

func setup() error {
	return ctrl.NewControllerManagedBy(nil). // want `Certificate is given an owner of type App, .* \(missingwatch\)` `ConfigMap is given an owner`
							For(&env.App{}).
							Owns(&env.Secret{}).
							Complete(nil)
}
