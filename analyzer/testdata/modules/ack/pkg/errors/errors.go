package errors

import "errors"

var (
	Terminal       = errors.New("terminal")
	SecretNotFound = errors.New("no secret")
	NotFound       = errors.New("not found")
)

type TerminalError struct{ error }

func NewTerminalError(err error) *TerminalError { return &TerminalError{err} }
