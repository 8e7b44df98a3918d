// Package hosts runs one fixture, on the real controller-runtime, through the
// command, go vet, golangci-lint and pre-commit, and checks that they agree.
//
// Run it with "make e2e", which first builds bin/reconcilelint and bin/custom-gcl.
package hosts
