// Package check asks every family of questions of a function's finished graph.
//
// Each family is a package under this one. It reads the marks and exits of an
// [interp.Graph], follows obligations through it, and gives plain faults, which
// package analyzer puts into words.
package check
