// Package analyzer provides reconcilelint's rules as go/analysis passes.
//
// They find the places where a Kubernetes controller silently stops retrying:
// a helper's requeue is dropped, a requeue is returned beside an error and so
// ignored, an API error is swallowed, and the like.
package analyzer
