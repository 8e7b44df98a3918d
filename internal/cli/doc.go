// Package cli is the command line of reconcilelint: its flags, subcommands
// and exit codes, and its side of the go vet protocol.
package cli
