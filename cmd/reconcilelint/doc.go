// Reconcilelint finds where a Kubernetes controller silently stops working on an object.
//
// Usage:
//
//	reconcilelint [flags] [packages or .go files]
//	reconcilelint map [packages]
//	reconcilelint explain FUNC [packages]
//	reconcilelint rules [RULE]
//	reconcilelint lsp
//	go vet -vettool=$(which reconcilelint) ./...
//
// Run "reconcilelint -h" for the flags.
package main
