package main

import (
	"math"
	"os"
	"runtime"
	"runtime/debug"
)

// How large the heap may grow before the first collection.
// go vet runs a process for each package, several at a time.
const (
	commandHeap = 360 << 20
	vetHeap     = 96 << 20
)

// growth is less than usual, because a heap that gets so far is mostly types that stay.
const growth = 60

// deferGC skips the collections of a small heap, in which nearly all is live,
// unless the user has set the collector up. After the first, the heap may grow by growth percent.
func deferGC(heap int64) {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	debug.SetGCPercent(-1)
	debug.SetMemoryLimit(heap)
	runtime.AddCleanup(new([64]byte), func(percent int) {
		debug.SetGCPercent(percent)
		debug.SetMemoryLimit(math.MaxInt64)
	}, growth)
}
