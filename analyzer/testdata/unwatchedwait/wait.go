package unwatchedwait

import (
	"context"
	"errors"
	"time"

	"example.com/operator/env"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	"sigs.k8s.io/controller-runtime/pkg/source"
)

var (
	app, db = &env.App{}, &env.Database{}
	done    = ctrl.Result{}
)

func work() (ctrl.Result, error) { return done, env.Client.Status().Update(env.Ctx, app) }

func fetch(name string) error { return env.Client.Get(env.Ctx, client.ObjectKey{Name: name}, db) }

func isTrue(conditions []env.Condition, name string) bool {
	for _, c := range conditions {
		if c.Type == name && c.Status == "True" {
			return true
		}
	}
	return false
}

func find() (*env.Database, error) {
	if err := fetch(app.Spec.Database); err != nil {
		return nil, client.IgnoreNotFound(err)
	}
	return db, nil
}

func step() error {
	if err := fetch("main"); err != nil || !db.Status.Ready {
		return err
	}
	return env.Client.Create(env.Ctx, &env.Secret{})
}

func flag() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) { // want `waits for the status of the Database, but neither watches that kind nor asks for a requeue \(unwatchedwait\)`
		if err := fetch(app.Spec.Database); err != nil {
			return done, err
		}
		if !db.Status.Ready {
			return done, nil
		}
		return work()
	}))
}

func phase() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) { // want `waits for the status of the Database`
		if err := fetch(app.Spec.Database); err != nil {
			return done, err
		}
		if db.Status.Phase != "Running" {
			return done, nil
		}
		return work()
	}))
}

func condition() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) { // want `waits for the status of the Database`
		if err := fetch(app.Spec.Database); err != nil {
			return done, err
		}
		if !isTrue(db.Status.Conditions, "Ready") {
			return done, nil
		}
		return work()
	}))
}

func paused() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) { // want `waits while the Database is paused`
		if err := fetch(app.Spec.Database); err != nil {
			return done, err
		}
		if db.Spec.Paused {
			return done, nil
		}
		return work()
	}))
}

func missing() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) { // want `waits for the Database to exist`
		found, err := find()
		if err != nil || found == nil {
			return done, err
		}
		return work()
	}))
}

func inHelper() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) { // want `waits for the status of the Database`
		return done, step()
	}))
}

func copied() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) { // want `copies from the status of the Database`
		if err := fetch(app.Spec.Database); err != nil {
			return done, err
		}
		app.Status.Phase = db.Status.Phase
		return work()
	}))
}

func watched() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Watches(&env.Database{}, handler.EnqueueRequestsFromMapFunc(nil)).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
		if err := fetch(app.Spec.Database); err != nil {
			return done, err
		}
		if !db.Status.Ready {
			return done, nil
		}
		return work()
	}))
}

func channel() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).WatchesRawSource(source.Channel(nil)).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
		if err := fetch(app.Spec.Database); err != nil {
			return done, err
		}
		if !db.Status.Ready {
			return done, nil
		}
		return work()
	}))
}

func polled() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
		if err := fetch(app.Spec.Database); err != nil {
			return done, err
		}
		if !db.Status.Ready {
			return ctrl.Result{RequeueAfter: time.Minute}, nil
		}
		return work()
	}))
}

func failed() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
		if err := fetch(app.Spec.Database); err != nil {
			return done, err
		}
		if !db.Status.Ready {
			return done, errors.New("not ready")
		}
		return work()
	}))
}

func callerMayPoll() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
		if err := step(); err != nil || env.Cond() {
			return done, err
		}
		return ctrl.Result{RequeueAfter: time.Minute}, nil
	}))
}

func finished() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
		if err := fetch(app.Spec.Database); err != nil {
			return done, err
		}
		if db.Status.Ready {
			return done, nil
		}
		return work()
	}))
}

func finalState() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
		if err := fetch(app.Spec.Database); err != nil {
			return done, err
		}
		if db.Status.Phase != "Failed" {
			return done, nil
		}
		return work()
	}))
}

func repaired() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
		if err := fetch(app.Spec.Database); err != nil {
			return done, err
		}
		if !db.Status.Ready {
			return done, env.Client.Update(ctx, db)
		}
		return work()
	}))
}

func deleting() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
		if !app.DeletionTimestamp.IsZero() {
			return done, step()
		}
		return work()
	}))
}

func owner() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
		if err := fetch(metav1.GetControllerOf(app).Name); err != nil || !db.Status.Ready {
			return done, client.IgnoreNotFound(err)
		}
		return work()
	}))
}

func notNamedBySpec() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
		if err := fetch("default"); err != nil {
			return done, client.IgnoreNotFound(err)
		}
		return work()
	}))
}

func noWorkSkipped() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
		if err := fetch(app.Spec.Database); err != nil {
			return done, err
		}
		if !db.Status.Ready {
			return done, nil
		}
		return done, nil
	}))
}

func reported() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) { // want `waits for the Database to exist`
		err := fetch(app.Spec.Database)
		if apierrors.IsNotFound(err) {
			app.Status.Phase = "Waiting"
			return work()
		} else if err != nil {
			return done, err
		}
		return work()
	}))
}

func givenUp() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
		err := fetch(app.Spec.Database)
		if apierrors.IsNotFound(err) {
			app.Status.Phase = "Failed"
			return work()
		} else if err != nil {
			return done, err
		}
		return work()
	}))
}

func nothingToChange() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
		err := fetch(app.Spec.Database)
		if apierrors.IsNotFound(err) {
			return done, nil
		} else if err != nil {
			return done, err
		}
		return done, env.Client.Update(ctx, db)
	}))
}

func cacheOnly() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Watches(&env.Database{}, handler.Funcs{}).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) { // want `waits for the status`
		if err := fetch("main"); err != nil || !db.Status.Ready {
			return done, err
		}
		return work()
	}))
}

func onlyChangesThatObject() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
		if err := env.Client.Get(ctx, req.NamespacedName, db); err != nil {
			return done, err
		}
		if !db.Status.Ready {
			return done, nil
		}
		return done, env.Client.Update(ctx, db)
	}))
}

type stage string

func setPhase(p stage) { app.Status.Phase = string(p) }

func givenUpByHelper() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
		err := fetch(app.Spec.Database)
		if apierrors.IsNotFound(err) {
			setPhase("Failed")
			return done, nil
		} else if err != nil {
			return done, err
		}
		return work()
	}))
}

func tidiesAfterFailure() {
	ctrl.NewControllerManagedBy(nil).For(&env.App{}).Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
		switch app.Status.Phase {
		case "Failed", "Succeeded":
			if err := fetch(app.Spec.Database); apierrors.IsNotFound(err) {
				return done, nil
			} else if err != nil {
				return done, err
			}
		}
		return work()
	}))
}
