// Package host fits the passes to the drivers that print diagnostics
// themselves: go vet and golangci-lint.
package host
