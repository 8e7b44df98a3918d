package nilerror

import (
	"errors"
	"fmt"

	"example.com/operator/env"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
)

func logsTheOlder() error {
	err := env.Do()
	if err != nil {
		return err
	}
	for range env.Items {
		if updateErr := env.Client.Update(env.Ctx, &env.App{}); updateErr != nil {
			env.Log.Error(err, "cannot update", "why", err.Error()) // want `err is always nil here, but is logged in place of updateErr, so a failure of Client.Update goes unseen`
		}
		if deleteErr := env.Client.Delete(env.Ctx, &env.Secret{}); deleteErr != nil {
			if !apierrors.IsNotFound(deleteErr) {
				env.Log.Info(fmt.Sprintf("cannot delete: %v", err)) // want `logged in place of deleteErr`
			}
		}
	}
	return nil
}

func logsTheOlderButKeepsTheFailure() (bool, error) {
	err := env.Do()
	if err != nil {
		return false, err
	}
	if updateErr := env.Client.Update(env.Ctx, &env.App{}); updateErr != nil {
		env.Log.Error(err, "cannot update")
		return false, errors.New("cannot update")
	}
	again := false
	if createErr := env.Client.Create(env.Ctx, &env.Secret{}); createErr != nil {
		env.Log.Error(err, "cannot create")
		again = true
	}
	deleteErr := env.Client.Delete(env.Ctx, &env.Secret{})
	if deleteErr != nil {
		env.Log.Error(err, "cannot delete")
	}
	return again, deleteErr
}

func logsTheOlderForAnotherSource() error {
	err := env.Do()
	if err != nil {
		return err
	}
	if flushErr := env.Do(); flushErr != nil {
		env.Log.Error(err, "cannot flush")
	}
	return nil
}

func logsWhatItUndoes() error {
	err := env.Do()
	if deleteErr := env.Client.Delete(env.Ctx, &env.Secret{}); deleteErr != nil { // want `tested and then left behind.*\(droppederror\)`
		env.Log.Error(err, "cannot clean up after this")
	}
	return err
}
