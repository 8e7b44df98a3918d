package droppederror

import (
	"time"

	"example.com/operator/env"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
)

var confirmed func() bool

func triesUntilConfirmed() error {
	var err error
	for range 10 {
		time.Sleep(time.Millisecond)
		if err = env.Client.Update(env.Ctx, app); err != nil {
			env.Log.Error(err, "cannot update")
			continue
		}
		if confirmed() {
			break
		}
	}
	return err
}

func pacesItself() error {
	for range env.Items {
		time.Sleep(time.Millisecond)
		if err := env.Client.Update(env.Ctx, app); err != nil { // want `is only logged`
			env.Log.Error(err, "cannot update")
		}
	}
	return nil
}

func deletesUntilGone() (bool, error) {
	if env.Cond() {
		return true, nil
	}
	if err := env.Client.Delete(env.Ctx, app); err != nil {
		env.Log.Error(err, "cannot delete")
	}
	return false, nil
}

func saysItIsGone() (bool, error) {
	if env.Cond() {
		return false, nil
	}
	if err := env.Client.Delete(env.Ctx, app); err != nil { // want `is only logged`
		env.Log.Error(err, "cannot delete")
	}
	return true, nil
}

func schedules(app *env.App, add func(func()) error) error {
	return add(func() {
		if err := env.Client.Update(env.Ctx, app); err != nil {
			env.Log.Error(err, "cannot refresh")
		}
	})
}

func visits(app *env.App, each func(func(string)) error) error {
	return each(func(string) {
		if err := env.Client.Update(env.Ctx, app); err != nil { // want `is only logged`
			env.Log.Error(err, "cannot refresh")
		}
	})
}

func createsOnAnotherPath() error {
	if env.Cond() {
		if err := env.Client.Get(env.Ctx, env.Key, &env.Secret{}); apierrors.IsNotFound(err) {
			env.Log.Info("it cannot be made again")
		}
		return nil
	}
	return create()
}

func goneOrEnding() error {
	found := &env.Database{}
	err := env.Client.Get(env.Ctx, env.Key, found)
	if err != nil && apierrors.IsNotFound(err) || found.Status.Phase == "Ending" {
		return nil
	} else if err != nil {
		return err
	}
	return create()
}

func forced() error {
	if err := env.Client.Update(env.Ctx, app); err != nil {
		env.Log.Error(err, "cannot update, but that is ignored")
	}
	return nil
}
