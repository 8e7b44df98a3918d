package droppederror

import (
	"context"

	"example.com/operator/env"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

// The error of a read counts only where a controller gets stuck on it.
func reads(ctx context.Context, _ ctrl.Request) (ctrl.Result, error) {
	_ = []any{fallsThrough, getsItAgain, readAgain, askedUntilItIsGone, emptyTargetFails, anotherObjectFails, goneOrGoing, goneOrEnding}
	return ctrl.Result{}, nil
}

func setUp() { ctrl.NewControllerManagedBy(nil).For(app).Complete(reconcile.Func(reads)) }

func readInNoPass() error {
	if err := env.Client.Get(env.Ctx, env.Key, &env.Secret{}); apierrors.IsNotFound(err) {
		return err
	}
	return nil
}

func createsInNoPass() error {
	if err := env.Client.Get(env.Ctx, env.Key, &env.Secret{}); apierrors.IsNotFound(err) { // want `any other falls through`
		return create()
	}
	return nil
}

func createsOrUpdates() error {
	db := &env.Database{}
	if err := env.Client.Get(env.Ctx, env.Key, db); apierrors.IsNotFound(err) {
		return env.Client.Create(env.Ctx, db)
	}
	if !db.Spec.Ready {
		return env.Client.Update(env.Ctx, db)
	}
	return nil
}

func pretty(err error) string { return "oh: " + err.Error() }

func loggedThroughAHelper() error {
	if err := env.Client.Create(env.Ctx, &env.Secret{}); err != nil { // want `is only logged`
		env.Log.Info("cannot create", "why", pretty(err))
	}
	return env.Do()
}
