package droppederror

import (
	"errors"
	"net/url"
	"strings"
	"time"

	"example.com/operator/env"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
)

func readAgain() error {
	secret := &env.Secret{}
	if err := env.Client.Get(env.Ctx, env.Key, secret); apierrors.IsNotFound(err) {
		env.Log.Info("it is new")
	}
	_, err := controllerutil.CreateOrUpdate(env.Ctx, env.Client, secret, nil)
	return err
}

func parses() error {
	u, err := url.Parse("https://example.com")
	env.Log.Info("using", "url", u)
	err = create()
	return err
}

// label is best effort.
func label() error {
	env.Log.Info("labelling")
	env.Log.Info("the app")
	if err := env.Client.Update(env.Ctx, app); err != nil {
		env.Log.Error(err, "cannot label")
	}
	return nil
}

func returnTakenOut() error {
	if err := env.Client.Update(env.Ctx, app); err != nil {
		env.Log.Error(err, "cannot label")
		// return err
	}
	return nil
}

func sent(results chan any) { results <- create() }

func existsAlready(err error) bool {
	return strings.Contains(strings.ToLower(err.Error()), "already exists")
}

func matchedInLowerCase() error {
	if err := create(); err != nil && !existsAlready(err) {
		return err
	}
	return nil
}

func askedUntilItIsGone() error {
	for range env.Items {
		if err := env.Client.Get(env.Ctx, env.Key, app); apierrors.IsNotFound(err) {
			return nil
		}
	}
	return errors.New("it is still there")
}

func triedUntilItShows() error {
	for !env.Cond() {
		if err := env.Client.Update(env.Ctx, app); apierrors.IsNotFound(err) {
			return err
		}
		time.Sleep(time.Second)
	}
	return nil
}

func madeAnew(secret *env.Secret) error {
	if err := env.Client.Delete(env.Ctx, secret); err != nil {
		env.Log.Error(err, "cannot delete")
	}
	return env.Client.Create(env.Ctx, secret)
}

func wrongOneTested(secret *env.Secret) error {
	err := env.Do()
	if err != nil {
		return err
	}
	deleteErr := env.Client.Delete(env.Ctx, secret) // want `API error from Client.Delete`
	if err != nil && !apierrors.IsNotFound(deleteErr) {
		return deleteErr
	}
	return env.Client.Create(env.Ctx, secret)
}

func readBack(secret *env.Secret) error {
	env.Client.Create(env.Ctx, secret)
	return env.Client.Get(env.Ctx, env.Key, secret)
}

func readBackLater(secret *env.Secret) error {
	env.Client.Create(env.Ctx, secret) // want `API error from Client.Create is discarded`
	if err := env.Client.Update(env.Ctx, app); err != nil {
		return err
	}
	return env.Client.Get(env.Ctx, env.Key, secret)
}

func scratch(secret *env.Secret) error {
	defer func() {
		if err := env.Client.Delete(env.Ctx, secret); err != nil {
			env.Log.Error(err, "cannot tidy up")
		}
	}()
	return env.Client.Create(env.Ctx, secret)
}

func readInVain() error {
	var errs []error
	for range env.Items {
		err := env.Client.Get(env.Ctx, env.Key, app)
		if env.Cond() {
			continue
		}
		errs = append(errs, err)
	}
	return errors.Join(errs...)
}

func excusedAboveTheLoop() error {
	// We swallow failures, so that one does not hold up the rest.
	for range env.Items {
		if err := env.Client.Update(env.Ctx, app); err != nil {
			env.Log.Error(err, "cannot label")
		}
	}
	return nil
}

func excusedInTheBranch() error {
	if err := env.Client.Update(env.Ctx, app); err != nil {
		if env.Cond() {
			return err
		}

		// Otherwise we ignore this error.
	}
	return nil
}

func emptyTargetFails() error {
	db := &env.Database{}
	if err := env.Client.Get(env.Ctx, env.Key, db); apierrors.IsNotFound(err) {
		return err
	}
	if db.Spec.Phase == "" {
		return errors.New("no phase")
	}
	return nil
}

func anotherObjectFails() error {
	db := &env.Database{}
	if err := env.Client.Get(env.Ctx, env.Key, db); apierrors.IsNotFound(err) { // want `any other falls through`
		return err
	}
	if app.Spec.Phase == "" {
		return errors.New("no phase")
	}
	return nil
}
