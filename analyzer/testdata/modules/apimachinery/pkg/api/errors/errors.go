package errors

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

type StatusError struct{ error }

func NewBadRequest(string) *StatusError        { return nil }
func IsNotFound(error) bool                    { return false }
func IsAlreadyExists(error) bool               { return false }
func IsConflict(error) bool                    { return false }
func IsTimeout(error) bool                     { return false }
func IsInvalid(error) bool                     { return false }
func IsBadRequest(error) bool                  { return false }
func IsForbidden(error) bool                   { return false }
func ReasonForError(error) metav1.StatusReason { return "" }

func NewGenerateNameConflict(string) *StatusError { return nil }
func HasStatusCause(error, string) bool           { return false }
