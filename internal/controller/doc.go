// Package controller describes controllers as plain data, and says what becomes
// of an object when one of them drops a requeue or an error.
//
// A pass has the [View] of its own package. The command merges those of all the
// packages that it checks, for the map and for the impacts that a pass left unknown.
package controller
