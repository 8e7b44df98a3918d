// Package ssatest builds small programs for the tests of the packages that read SSA.
package ssatest
