// Package library knows of no queue.
package library

import "example.com/operator/env"

func Install(secret *env.Secret) error {
	if err := env.Client.Create(env.Ctx, secret); err != nil { // want `is only logged`
		env.Log.Error(err, "cannot create")
	}
	if err := env.Client.Update(env.Ctx, &env.App{}); err != nil {
		env.Log.Error(err, "cannot update")
	}
	env.Client.Update(env.Ctx, &env.Database{}) // want `is discarded`
	return nil
}
