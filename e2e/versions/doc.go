// Package versions runs the command on the oldest controller-runtime that it
// supports. Package hosts runs it on the newest.
package versions
