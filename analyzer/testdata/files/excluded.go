package files

import "example.com/operator/helper"

func excluded() { helper.Wait() }
