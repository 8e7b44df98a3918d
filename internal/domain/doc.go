// Package domain is the abstract values that functions are run on.
//
// A Go value is laid out as a few scalar leaves ([Layout]): a Result has one
// for each field, an error has one, and most structs have none. All that is
// known of a leaf is a [Value]: chiefly whether it is zero, nil or false.
// A [Shape] numbers the leaves of a signature, so that a summary of the
// function can refer to them from any package.
package domain
