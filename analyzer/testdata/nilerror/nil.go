package nilerror

import (
	"example.com/operator/env"
	"github.com/pkg/errors"
)

func wrapped() error {
	err := env.Do()
	if err != nil {
		return errors.Wrap(err, "cannot do it")
	}
	if env.Cond() {
		return errors.Wrap(err, "it is empty") // want `err is always nil here, so errors.Wrap returns nil and the failure reads as success \(nilerror\)`
	}
	return nil
}

func returned() error {
	err := env.Do()
	if err != nil {
		return err
	}
	if mountErr := env.Do(); mountErr != nil {
		return err // want `err is always nil here, but is returned from the branch for mountErr`
	}
	return nil
}

func tested() error {
	err := env.Do()
	if err != nil {
		return err
	}
	if mountErr := env.Do(); err != nil { // want `err is tested in place of mountErr`
		return mountErr
	}
	return nil
}

func aWayToWriteNil() error {
	err := env.Do()
	if err != nil {
		return err
	}
	if env.Cond() {
		return err
	}
	return errors.Wrap(err, "at the end")
}

func fallsBack() error {
	var err error
	if firstErr := env.Do(); firstErr != nil {
		if err = env.Do(); err != nil {
			return err
		}
		return err
	}
	return nil
}

func testedInItsOwnBranch() error {
	if err := env.Do(); err != nil {
		replyErr := env.Do()
		if err != nil {
			env.Log.Error(replyErr, "cannot reply")
		}
		return err
	}
	return nil
}

func elseIsNeverTaken() error {
	if err := env.Do(); err != nil {
		if replyErr := env.Do(); err != nil { // want `err is tested in place of replyErr`
			env.Log.Error(replyErr, "cannot reply")
		} else {
			env.Log.Info("replied")
		}
		return err
	}
	return nil
}
