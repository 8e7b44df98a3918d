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
