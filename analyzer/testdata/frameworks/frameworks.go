package frameworks

import (
	"context"
	"fmt"
	"time"

	"example.com/operator/env"
	ackerr "github.com/aws-controllers-k8s/runtime/pkg/errors"
	"github.com/openshift/library-go/pkg/controller/factory"
	"github.com/pkg/errors"
	"knative.dev/pkg/controller"
	"knative.dev/pkg/reconciler"
	ctrl "sigs.k8s.io/controller-runtime"
)

type kind struct{}

func await() error {
	if env.Cond() {
		return controller.NewRequeueAfter(time.Minute)
	}
	return env.Do()
}

func relay() error { return errors.Wrap(await(), "relay") }

func flatten(err error) error { return fmt.Errorf("failed: %v", err) }

func (kind) ReconcileKind(ctx context.Context, app *env.App) reconciler.Event {
	if err := await(); err != nil {
		return fmt.Errorf("await: %w", err)
	}
	if err := relay(); err != nil { // want `requeue from relay is hidden by a wrap`
		return flatten(err)
	}
	if err := env.Client.Create(ctx, app); err != nil {
		return reconciler.NewEvent("Warning", "Failed", "%w", err) // want `answered with a bare event`
	}
	if err := env.Client.Update(ctx, app); err != nil {
		return errors.Wrap(reconciler.NewEvent("Warning", "Failed", "%w", err), "update")
	}
	if err := env.Client.Delete(ctx, app); err != nil {
		return controller.NewRequeueAfter(time.Second)
	}
	return nil
}

func (kind) FinalizeKind(ctx context.Context, app *env.App) reconciler.Event {
	await()                         // want `error of await is discarded, but it can ask for a requeue`
	if err := await(); err != nil { // want `requeue from await is only logged`
		env.Log.Error(err, "waiting")
	}
	if err := env.Client.Get(ctx, env.Key, app); err != nil {
		return nil // want `answered with no error`
	}
	return nil
}

// A caller may wrap the event.
func eventInHelper(app *env.App) reconciler.Event {
	if err := env.Client.Create(env.Ctx, app); err != nil {
		return reconciler.NewEvent("Warning", "Failed", "%w", err)
	}
	return nil
}

func comparedWithEquals(app *env.App) error {
	if err := env.Client.Create(env.Ctx, app); err != nil {
		return fmt.Errorf("%w: %v", ackerr.Terminal, err)
	}
	return nil
}

func ofAnotherFramework(app *env.App) (ctrl.Result, error) {
	if err := env.Client.Create(env.Ctx, app); err != nil {
		return ctrl.Result{}, controller.NewPermanentError(err)
	}
	if err := env.Client.Update(env.Ctx, app); err != nil {
		return ctrl.Result{}, ackerr.Terminal
	}
	return ctrl.Result{}, nil
}

func register(f *factory.Factory) { f.WithSync(sync) }

func sync(ctx context.Context, _ factory.SyncContext) error {
	if err := env.Client.Update(ctx, new(env.App)); err != nil {
		return factory.SyntheticRequeueError
	}
	if err := env.Client.Get(ctx, env.Key, new(env.App)); err != nil {
		return nil // want `answered with no error`
	}
	return nil
}
