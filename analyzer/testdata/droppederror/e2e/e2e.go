package e2e

import "example.com/operator/env"

func SetUp() error {
	err := env.Client.Create(env.Ctx, &env.Secret{})
	err = env.Do()
	return err
}
