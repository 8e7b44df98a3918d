// Package lsp is the language server. It gives the open files the findings that
// the command would, were their buffers saved.
//
// Handlers only record what the editor says (server.go). One goroutine lints,
// and starts again whenever that changes (diagnose.go).
package lsp
