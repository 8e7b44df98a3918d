// Package controller works out what a package's controllers run, and what wakes them.
package controller
