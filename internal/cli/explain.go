package cli

import (
	"context"
	"fmt"
)

// explain prints the contract of each function called name, and returns the exit code.
func (in *invocation) explain(_ context.Context, name string, _ []string) (int, error) {
	return exitError, fmt.Errorf("cannot explain %s", name)
}
