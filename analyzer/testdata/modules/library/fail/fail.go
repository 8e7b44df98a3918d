// Package fail is an error library that knows nothing of Kubernetes.
package fail

import "fmt"

func Because(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("because: %w", err)
}
