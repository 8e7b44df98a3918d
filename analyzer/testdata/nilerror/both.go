package nilerror

import "example.com/operator/env"

func bothFail() error {
	firstErr := env.Do()
	secondErr := env.Do()
	if firstErr != nil && secondErr != nil {
		return secondErr
	}
	return nil
}

func check() (invalid, err error) { return env.Do(), env.Do() }

func handsItOnBeside() (string, error) {
	invalid, err := check()
	if err != nil {
		return "", err
	}
	if invalid != nil {
		return invalid.Error(), err
	}
	return "valid", nil
}
