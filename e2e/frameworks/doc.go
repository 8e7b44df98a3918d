// Package frameworks checks the table of frameworks against the real libraries, in both directions:
// each library is run to see what it makes of an error, and code that is written for it is linted.
//
// It is a module of its own, so that the libraries' versions bind no other test.
package frameworks
