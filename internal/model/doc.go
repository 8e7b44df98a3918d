// Package model says what a Result and a reconciler are, and what is known
// about outside APIs. It works on types alone.
package model
