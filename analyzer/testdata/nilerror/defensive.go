package nilerror

import (
	"encoding/pem"

	"example.com/operator/env"
	"github.com/pkg/errors"
)

func mustFind() (*env.App, error) {
	if err := env.Do(); err != nil {
		return nil, err
	}
	return new(env.App), nil
}

func mayFind() (*env.App, error) {
	if env.Cond() {
		return nil, nil
	}
	return mustFind()
}

func guards(keys *struct{ public []byte }) error {
	app, err := mustFind()
	if err != nil {
		return err
	}
	if app == nil || env.Cond() {
		return errors.Wrap(err, "there is no App")
	}
	keys.public = pem.EncodeToMemory(new(pem.Block))
	if keys.public == nil {
		return errors.Wrap(err, "cannot encode the key")
	}
	block, _ := pem.Decode(keys.public)
	if block == nil {
		return errors.Wrap(err, "cannot decode the key") // want `err is always nil here`
	}
	other, err := mayFind()
	if err != nil {
		return err
	}
	if other == nil {
		return errors.Wrap(err, "there is no other App") // want `err is always nil here`
	}
	return nil
}
