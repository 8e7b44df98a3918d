package hotloop

import (
	"context"

	"example.com/operator/env"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

var (
	app, db = &env.App{}, &env.Database{}
	done    = ctrl.Result{}
)

func work() (ctrl.Result, error) { return done, env.Client.Status().Update(env.Ctx, app) }

func ready() env.Condition { return env.Condition{Type: "Ready", Since: metav1.Now()} }

func stillReady(old []env.Condition) env.Condition {
	since := metav1.Now()
	if len(old) > 0 {
		since = old[0].Since
	}
	return env.Condition{Type: "Ready", Since: since}
}

func stamped() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
		app.Status.Checked = metav1.Now() // want `every pass puts the time in the status of the App \(Checked\), which wakes the next pass \(hotloop\)`
		return work()
	}))
}

func constructed() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
		app.Status.Conditions = []env.Condition{ready()} // want `Conditions`
		return work()
	}))
}

func kept() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
		app.Status.Conditions = []env.Condition{stillReady(app.Status.Conditions)}
		return work()
	}))
}

func filtered() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).WithEventFilter(predicate.GenerationChangedPredicate{}).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
		app.Status.Checked = metav1.Now()
		return work()
	}))
}

func conditional() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
		if env.Cond() {
			app.Status.Checked = metav1.Now()
		}
		return work()
	}))
}

func nothingDue() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
		if app.Status.Phase == "Done" {
			return done, nil
		}
		app.Status.Checked = metav1.Now()
		return work()
	}))
}

func notWritten() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
		app.Status.Checked = metav1.Now()
		return done, nil
	}))
}
