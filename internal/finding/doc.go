// Package finding is the plain data that the rules hand to the command.
//
// An analysis.Diagnostic has no room for the function and callee that a
// baseline is keyed on, and its positions die with the file set, so each rule
// also returns its findings in this form, as its result.
package finding
