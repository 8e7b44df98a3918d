package impact

import (
	"context"
	"example.com/operator/env"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	"sigs.k8s.io/controller-runtime/pkg/source"
	"time"
)

var (
	app, db = &env.App{}, &env.Database{}
	mapped  = handler.EnqueueRequestsFromMapFunc(nil)
	specs   = builder.WithPredicates(predicate.GenerationChangedPredicate{})
)

func ready() (ctrl.Result, error) {
	if err := env.Client.Get(env.Ctx, env.Key, db); err != nil {
		return ctrl.Result{}, err
	}
	if !db.Status.Ready {
		return ctrl.Result{RequeueAfter: time.Second}, nil
	}
	return ctrl.Result{}, nil
}

func exists() (ctrl.Result, error) {
	err := env.Client.Get(env.Ctx, env.Key, db)
	if apierrors.IsNotFound(err) {
		return ctrl.Result{RequeueAfter: time.Second}, nil
	}
	return ctrl.Result{}, err
}

func create() (ctrl.Result, error) {
	if err := env.Client.Create(env.Ctx, db); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{Requeue: true}, nil
}

func addFinalizer() (ctrl.Result, error) {
	if err := env.Client.Update(env.Ctx, app); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{Requeue: true}, nil
}

func expiry() (ctrl.Result, error) {
	if db.Status.Ready && time.Now().IsZero() {
		return ctrl.Result{RequeueAfter: time.Hour}, nil
	}
	return ctrl.Result{}, nil
}

type Unwatched struct{}

func (Unwatched) Reconcile(context.Context, ctrl.Request) (ctrl.Result, error) {
	_, err := ready() // want `^stuck: nothing wakes Unwatched when the Database's status changes`
	return ctrl.Result{}, err
}

func (r Unwatched) setup() { ctrl.NewControllerManagedBy(nil).For(app).Complete(r) }

type Watched struct{}

func (Watched) Reconcile(context.Context, ctrl.Request) (ctrl.Result, error) {
	_, err := ready() // want `^minor: Watches\(Database\) wakes Watched`
	return ctrl.Result{}, err
}

func (r Watched) setup() { ctrl.NewControllerManagedBy(nil).For(app).Watches(db, mapped).Complete(r) }

type Filtered struct{}

func (Filtered) Reconcile(context.Context, ctrl.Request) (ctrl.Result, error) {
	_, err := ready() // want `^stuck: a predicate of Filtered drops`
	return ctrl.Result{}, err
}

func (r Filtered) setup() {
	ctrl.NewControllerManagedBy(nil).For(app).Watches(db, mapped, specs).Complete(r)
}

type Appears struct{}

func (Appears) Reconcile(context.Context, ctrl.Request) (ctrl.Result, error) {
	_, err := exists() // want `^minor`
	return ctrl.Result{}, err
}

func (r Appears) setup() {
	ctrl.NewControllerManagedBy(nil).For(app).Watches(db, mapped, specs).Complete(r)
}

type NotOwned struct{}

func (NotOwned) Reconcile(context.Context, ctrl.Request) (ctrl.Result, error) {
	_, err := exists() // want `^unknown: whether Owns\(Database\) wakes`
	return ctrl.Result{}, err
}

func (r NotOwned) setup() { ctrl.NewControllerManagedBy(nil).For(app).Owns(db).Complete(r) }

type Owned struct{}

func (Owned) Reconcile(context.Context, ctrl.Request) (ctrl.Result, error) {
	_, err := create() // want `^minor: Owns\(Database\)`
	return ctrl.Result{}, err
}

func (r Owned) setup() { ctrl.NewControllerManagedBy(nil).For(app).Owns(db).Complete(r) }

type OwnWrite struct{}

func (OwnWrite) Reconcile(context.Context, ctrl.Request) (ctrl.Result, error) {
	_, err := addFinalizer() // want `^minor: For\(App\)`
	return ctrl.Result{}, err
}

func (r OwnWrite) setup() { ctrl.NewControllerManagedBy(nil).For(app).Complete(r) }

type OwnWriteFiltered struct{}

func (OwnWriteFiltered) Reconcile(context.Context, ctrl.Request) (ctrl.Result, error) {
	_, err := addFinalizer() // want `^stuck`
	return ctrl.Result{}, err
}

func (r OwnWriteFiltered) setup() { ctrl.NewControllerManagedBy(nil).For(app, specs).Complete(r) }

type Clock struct{}

func (Clock) Reconcile(context.Context, ctrl.Request) (ctrl.Result, error) {
	_, err := expiry() // want `^stuck: no event is due`
	return ctrl.Result{}, err
}

func (r Clock) setup() { ctrl.NewControllerManagedBy(nil).For(app).Watches(db, mapped).Complete(r) }

type Incomplete struct{}

func (Incomplete) Reconcile(context.Context, ctrl.Request) (ctrl.Result, error) {
	_, err := ready() // want `^unknown: not all the watches`
	return ctrl.Result{}, err
}

func (r Incomplete) setup() {
	ctrl.NewControllerManagedBy(nil).For(app).WatchesRawSource(source.Channel(nil)).Complete(r)
}

type NoSetUp struct{}

func (NoSetUp) Reconcile(context.Context, ctrl.Request) (ctrl.Result, error) {
	_, err := ready() // want `^unknown: no controller`
	return ctrl.Result{}, err
}

func polled() (ctrl.Result, error) {
	_, err := ready() // want `^delayed: Polls goes on`
	return ctrl.Result{}, err
}

func worstCounts() (ctrl.Result, error) {
	_, err := ready() // want `^stuck: nothing wakes Once`
	return ctrl.Result{}, err
}

type Polls struct{}

func (Polls) Reconcile(context.Context, ctrl.Request) (ctrl.Result, error) {
	if _, err := polled(); err != nil {
		return ctrl.Result{}, err
	}
	if _, err := worstCounts(); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{RequeueAfter: time.Minute}, nil
}

func (r Polls) setup() { ctrl.NewControllerManagedBy(nil).For(app).Complete(r) }

type Once struct{}

func (Once) Reconcile(context.Context, ctrl.Request) (ctrl.Result, error) {
	return worstCounts()
}

func (r Once) setup() { ctrl.NewControllerManagedBy(nil).For(app).Complete(r) }

type FailedWrite struct{}

func (FailedWrite) Reconcile(context.Context, ctrl.Request) (ctrl.Result, error) {
	if err := env.Client.Create(env.Ctx, db); err != nil {
		return ctrl.Result{}, nil // want `^stuck`
	}
	return ctrl.Result{}, env.Do()
}

func (r FailedWrite) setup() { ctrl.NewControllerManagedBy(nil).For(app).Owns(db).Complete(r) }

type CachedRead struct{}

func (CachedRead) Reconcile(context.Context, ctrl.Request) (ctrl.Result, error) {
	if err := env.Client.Get(env.Ctx, env.Key, db); err != nil {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, env.Do()
}

func (r CachedRead) setup() {
	ctrl.NewControllerManagedBy(nil).For(app).Watches(db, mapped).Complete(r)
}

type Directive struct{}

func (Directive) Reconcile(context.Context, ctrl.Request) (ctrl.Result, error) {
	if err := env.Client.Get(env.Ctx, env.Key, app); err != nil {
		return ctrl.Result{}, nil //reconcilelint:ignore swallowederror a watch makes it silent, and this stays in use
	}
	return ctrl.Result{}, env.Do()
}

func (r Directive) setup() { ctrl.NewControllerManagedBy(nil).For(app).Complete(r) }

type Pairs struct{}

func (Pairs) Reconcile(context.Context, ctrl.Request) (ctrl.Result, error) {
	switch err := env.Do(); {
	case err == nil:
		return ctrl.Result{}, nil
	case env.Cond():
		return ctrl.Result{Requeue: true}, err // want `^minor`
	case env.Cond():
		return ctrl.Result{Requeue: true, RequeueAfter: time.Hour}, err // want `^delayed`
	default:
		return ctrl.Result{RequeueAfter: time.Hour}, reconcile.TerminalError(err) // want `^stuck`
	}
}

func (r Pairs) setup() { ctrl.NewControllerManagedBy(nil).For(app).Complete(r) }

func logsAnotherError() (ctrl.Result, error) {
	err := env.Do()
	if err != nil {
		return ctrl.Result{}, err
	}
	if deleteErr := env.Client.Delete(env.Ctx, db); deleteErr != nil {
		env.Log.Error(err, "cannot delete") // want `^unknown: the function goes on to ask for a requeue`
	}
	return ctrl.Result{RequeueAfter: time.Second}, nil
}
