// Emptyvet is a vet tool that runs the empty pass.
package main

import (
	"golang.org/x/tools/go/analysis/unitchecker"

	"github.com/reconcilelint/reconcilelint/bench/empty"
)

func main() { unitchecker.Main(empty.Analyzer) }
