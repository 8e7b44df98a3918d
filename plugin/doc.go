// Package plugin registers reconcilelint as a golangci-lint module plugin.
//
// Name it under "import" in .custom-gcl.yml; docs/golangci-lint.md has the steps.
package plugin
