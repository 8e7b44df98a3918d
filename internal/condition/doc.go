// Package condition says when a statement runs, in the words of the source.
package condition
