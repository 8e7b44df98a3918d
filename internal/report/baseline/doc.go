// Package baseline records the findings that a project has accepted for now,
// so that only new ones fail its build.
package baseline
