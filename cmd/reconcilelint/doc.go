// Reconcilelint finds lost requeues and retries in Kubernetes controllers.
//
// Usage:
//
//	reconcilelint [flags] [packages or .go files]
//	reconcilelint explain FUNC [packages]
//	reconcilelint rules [RULE]
//	go vet -vettool=$(which reconcilelint) ./...
//
// Run "reconcilelint -h" for the flags.
package main
