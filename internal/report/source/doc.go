// Package source reads single lines of source files.
package source
