package swallowederror

import (
	"context"

	"example.com/operator/env"
	ctrl "sigs.k8s.io/controller-runtime"
)

func validateSpec() error { return env.Client.Get(env.Ctx, env.Key, &env.Secret{}) }

func recordsInvalid(app *env.App) (ctrl.Result, error) {
	if err := validateSpec(); err != nil {
		app.Status.Phase = "Invalid"
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, env.Do()
}

func recordsNothing() (ctrl.Result, error) {
	if err := validateSpec(); err != nil {
		return ctrl.Result{}, nil // want `from validateSpec is answered`
	}
	return ctrl.Result{}, env.Do()
}

func shutsDown(ctx context.Context) error {
	if err := env.Client.Create(ctx, &env.Secret{}); err != nil {
		if ctx.Err() != nil {
			return nil
		}
		env.Log.Error(err, "best effort")
	}
	return env.Do()
}

func logsADelete() error {
	if err := env.Client.Delete(env.Ctx, &env.Secret{}); err != nil {
		env.Log.Error(err, "cannot clean up")
		return nil
	}
	return nil
}

func hidesADelete() error {
	if err := env.Client.Delete(env.Ctx, &env.Secret{}); err != nil {
		return nil // want `from Client.Delete is answered`
	}
	return nil
}

func noteFailure(app *env.App) error {
	if err := env.Client.Update(env.Ctx, app); err != nil {
		return nil
	}
	return nil
}

func failsAnyway(app *env.App) error {
	if err := env.Do(); err != nil {
		_ = noteFailure(app)
		return err
	}
	return nil
}
