// Package suppress finds the comments that silence findings:
// //reconcilelint:ignore, and golangci-lint's //nolint.
//
// It works on syntax alone, and counts lines as they stand in the file,
// whatever //line directives say.
package suppress
