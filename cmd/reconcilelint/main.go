package main

import (
	"context"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"
	"time"

	"github.com/reconcilelint/reconcilelint/internal/cli"
)

// version is set by the linker in builds made with make.
var version string

func main() {
	if cli.IsVet(os.Args[1:]) {
		deferGC(vetHeap)
		cli.Vet()
	}
	deferGC(commandHeap)
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		version = info.Main.Version
	}
	os.Exit(cli.Main(interruptible(), version, os.Args[1:], os.Stdout, os.Stderr))
}

// interruptible returns a context that Ctrl-C cancels. The process then has a
// moment to finish the file that it is writing, and ends whatever else it is doing.
func interruptible() context.Context {
	const grace = 300 * time.Millisecond
	ctx, _ := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, func() {
		time.Sleep(grace)
		os.Exit(cli.ExitInterrupted)
	})
	return ctx
}
