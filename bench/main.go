//go:build unix

// Bench times reconcilelint on a module, under each host, against a yardstick:
// go vet for the command, and the same host with an empty pass for the others.
//
// Run it with "make bench DIR=path/to/module". It works on a copy of the
// module's repository, with caches of its own.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"text/tabwriter"
)

type config struct {
	hosts        []string
	runs         int
	edit         string
	compiled     bool
	golangciLint string
}

func main() {
	log.SetFlags(0)
	log.SetPrefix("bench: ")
	var cfg config
	only := flag.String("only", "command,vet,plugin", "the `hosts` to time")
	flag.IntVar(&cfg.runs, "runs", 5, "take the median of `n` runs, except when cold")
	flag.StringVar(&cfg.edit, "edit", "", "the `file` to edit, within the module (default: the largest with a Reconcile method)")
	flag.BoolVar(&cfg.compiled, "compiled", false, "compile once beforehand, so that cold runs time analysis alone")
	flag.StringVar(&cfg.golangciLint, "golangci-lint", "golangci-lint", "the `program` that builds the custom binary")
	flag.Parse()
	if flag.NArg() != 1 || cfg.runs < 1 {
		log.Fatal("usage: bench [flags] MODULE-FOLDER, from the root of the repository")
	}
	cfg.hosts = strings.Split(*only, ",")
	for _, host := range cfg.hosts {
		if !slices.Contains([]string{"command", "vet", "plugin"}, host) {
			log.Fatalf("unknown host %q; the hosts are command, vet and plugin", host)
		}
	}

	ctx, _ := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	if err := run(ctx, cfg, flag.Arg(0)); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, cfg config, module string) error {
	scratch, err := os.MkdirTemp("", "reconcilelint-bench-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(scratch) }()

	b, err := newBench(ctx, cfg, scratch, module)
	if err != nil {
		return err
	}
	fmt.Printf("%s, %d packages with dependencies; %s, %s/%s, %d cores\n",
		module, b.packages, runtime.Version(), runtime.GOOS, runtime.GOARCH, runtime.NumCPU())
	fmt.Printf("An edit adds a line to %s. Memory is the peak of the largest process.\n", b.edit)
	for _, host := range cfg.hosts {
		yardstick, ours, err := b.tools(ctx, host)
		if err != nil {
			return err
		}
		rows, err := b.compare(ctx, yardstick, ours)
		if err != nil {
			return err
		}
		if err := printTable(host, yardstick.name, rows); err != nil {
			return err
		}
	}
	return nil
}

func printTable(host, yardstick string, rows []row) error {
	tw := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintf(tw, "\n%s\t%s\treconcilelint\tratio\n", host, yardstick)
	for _, r := range rows {
		ratio := r.ours / r.yardstick
		fmt.Fprintf(tw, "  %s\t"+r.format+"\t"+r.format+"\t%.3f", r.name, r.yardstick, r.ours, ratio)
		if ratio < 0.5 {
			fmt.Fprintf(tw, " (1/%.1f)", 1/ratio)
		}
		fmt.Fprintln(tw)
	}
	return tw.Flush()
}
