// Package runtime checks what reconcilelint's messages and rule pages say
// about controller-runtime and client-go against those libraries themselves.
//
// The tests need no cluster. Each runs in a [testing/synctest] bubble, whose
// clock moves only when every goroutine is blocked, so "after exactly 5 ms"
// and "not within two hours" are exact statements that take no real time.
package runtime
