// Package summary is what callers know of a function's results: its [Contract].
//
// A contract lists the outcomes that the function can really return, each with
// the Result and the error kept together and with what it assumes of the
// arguments. Contracts are plain data, and cross packages as facts.
package summary
