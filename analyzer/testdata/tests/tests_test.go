package tests

import "example.com/operator/helper"

func inTest() {
	helper.Wait() // want `is discarded`
}
