package stage

import (
	"example.com/operator/env"
)

type Stage interface{ Run(*env.App) error }
