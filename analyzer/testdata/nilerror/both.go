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
