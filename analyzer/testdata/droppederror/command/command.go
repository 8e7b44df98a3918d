package command

import (
	"example.com/operator/env"
	"github.com/spf13/cobra"
)

func Stop(*cobra.Command) error {
	if err := env.Client.Update(env.Ctx, &env.App{}); err != nil {
		env.Log.Error(err, "cannot stop")
	}
	return nil
}
