// Package steps implements an interface that neither it nor its caller declares.
package steps

import (
	"example.com/operator/env"
	"example.com/operator/missingwatch/stage"
	ctrl "sigs.k8s.io/controller-runtime"
)

type Secrets struct{}

func (Secrets) Run(app *env.App) error { return ctrl.SetControllerReference(app, &env.Secret{}, nil) }

func NewSecrets() stage.Stage { return Secrets{} }
