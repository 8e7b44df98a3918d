// Package load finds, type-checks and analyzes packages for the command and the
// language server. Unlike other analysis drivers it compiles nothing.
//
// A load has four steps. The arguments become one query per module (query.go).
// The go command answers each (list.go), unless an earlier answer still holds
// (listing.go), and the answers merge into one import graph (graph.go). The last
// snapshot (inherit.go) and the cache supply the results of unchanged packages
// (plan.go) and the types of dependencies (bundle.go). What is left is checked
// from source, imports first (check.go, analyze.go), with function bodies only
// where model.ScopeOf says that they can matter (strip.go).
package load
