package swallowederror

import (
	"time"

	"example.com/operator/env"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/event"
)

var (
	triggers chan event.GenericEvent
	failures chan string
)

func triggerLater(app *env.App) {
	go func() {
		time.Sleep(time.Minute)
		triggers <- event.GenericEvent{Object: app}
	}()
}

func countFailure(app *env.App) { failures <- app.Name }

func triggersItself(app *env.App) (ctrl.Result, error) {
	if err := env.Client.Update(env.Ctx, app); err != nil {
		triggerLater(app)
		return ctrl.Result{}, nil
	}
	if err := env.Client.Delete(env.Ctx, app); err != nil {
		countFailure(app)
		return ctrl.Result{}, nil // want `is answered with no error`
	}
	return ctrl.Result{}, nil
}
