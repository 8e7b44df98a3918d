// Package report writes findings as text, JSON, SARIF and GitHub annotations.
//
// Equal reports give equal bytes, and no format holds an absolute path.
package report
