package files

import "example.com/operator/helper"

func inTest() { helper.Wait() }
