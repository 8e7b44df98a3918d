// Package apierror finds the API errors that are not retried: those that a
// function answers with success, makes terminal, or takes for absence.
package apierror
