// Package host fits the rules to the drivers: it runs each package under its
// own settings, and words diagnostics for go vet and golangci-lint.
package host
