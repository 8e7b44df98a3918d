package swallowederror

import (
	"example.com/operator/env"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
)

func namesTheOlderErrorAfterATestOfKind() error {
	err := env.Do()
	if err != nil {
		return err
	}
	if deleteErr := env.Client.Delete(env.Ctx, new(env.Secret)); deleteErr != nil && !apierrors.IsNotFound(deleteErr) {
		env.Log.Error(deleteErr, "cannot delete")
		return err // want `API error from Client.Delete is answered`
	}
	return env.Do()
}
