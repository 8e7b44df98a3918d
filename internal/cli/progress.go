package cli

import (
	"fmt"
	"io"
	"sync"
	"sync/atomic"
	"time"
)

// showProgress keeps a status line on the terminal w, once a run has proved
// to be a long one. The function stop erases it.
func showProgress(w io.Writer) (update func(done, total int), stop func()) {
	const (
		patience  = 700 * time.Millisecond
		refresh   = 100 * time.Millisecond
		eraseLine = "\r\x1b[K"
	)
	var (
		status  atomic.Value
		stopped = make(chan struct{})
		wg      sync.WaitGroup
	)
	status.Store("listing packages")
	wg.Go(func() {
		start := time.Now()
		for wait := patience; ; wait = refresh {
			select {
			case <-time.After(wait):
				fmt.Fprintf(w, "%s%s (%ds)", eraseLine, status.Load(), time.Since(start)/time.Second)
			case <-stopped:
				if wait != patience {
					fmt.Fprint(w, eraseLine)
				}
				return
			}
		}
	})
	update = func(done, total int) { status.Store(fmt.Sprintf("checking packages: %d of %d", done, total)) }
	return update, func() {
		close(stopped)
		wg.Wait()
	}
}
