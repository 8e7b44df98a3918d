package files

import (
	"testing"

	"example.com/operator/helper"
)

func support(*testing.T) { helper.Wait() }
