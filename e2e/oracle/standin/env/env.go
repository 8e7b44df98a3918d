// Package env is the outside world of a program, as the linter sees it.
// Package trace has the same names for when the program runs.
package env

import "errors"

// World is an interface so that no analysis can tell what it answers.
var World interface {
	Flip() bool
	Pick() int
	Items() []int
	Err() error
	Run(func())
}

// ErrWait is a sentinel.
var ErrWait = errors.New("wait")

// State gives a Result a field to escape into.
var State struct{ Last any }

// Flip is a condition.
func Flip() bool { return World.Flip() }

// Pick is the tag of a switch.
func Pick() int { return World.Pick() }

// Items is what a loop ranges over.
func Items() []int { return World.Items() }

// Err is an operation that may fail.
func Err() error { return World.Err() }

// Run is unknown code that takes a callback.
func Run(f func()) { World.Run(f) }
