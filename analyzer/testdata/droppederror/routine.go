package droppederror

import "example.com/operator/env"

func sweep() error {
	for range env.Items {
		if err := env.Client.Delete(env.Ctx, &env.Secret{}); err != nil {
			env.Log.Error(err, "cannot delete")
		}
	}
	return nil
}

func recordedInVain() error {
	err := env.Do()
	if err != nil {
		err = env.Client.Status().Update(env.Ctx, app) // want `is stored where nothing reads it`
		return nil
	}
	return nil
}

func excusedAtTheEnd() error {
	if err := env.Client.Update(env.Ctx, app); err != nil {
		env.Log.Error(err, "cannot update")
		env.Log.Info("going on")
		env.Log.Info("with the rest")
		// Don't fail the pass for this.
	}
	return nil
}

func findOwner() (*env.App, error) {
	app := new(env.App)
	if err := env.Client.Get(env.Ctx, env.Key, app); err != nil {
		return nil, err
	}
	return app, nil
}

func judgedByValue() error {
	owner, err := findOwner()
	if owner != nil {
		env.Log.Info("found the owner")
	}
	err = env.Do()
	return err
}

func notJudgedAtAll() error {
	owner, err := findOwner() // want `is overwritten before it is returned`
	env.Log.Info("found the owner", "name", owner.Name)
	err = env.Do()
	return err
}

func labelBestEffort() error {
	if err := env.Client.Update(env.Ctx, &env.App{}); err != nil {
		env.Log.Error(err, "cannot label")
	}
	return env.Do()
}
