//go:build unix

package main

import (
	"cmp"
	"context"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"syscall"
	"time"
)

// A tool is a command line with caches of its own, which start empty.
type tool struct {
	name      string
	argv, env []string
}

func (b *bench) tool(name string, argv ...string) tool {
	caches := filepath.Join(b.scratch, "caches", name)
	build := filepath.Join(caches, "go")
	if b.compiled {
		build = b.sharedBuildCache() // go vet keeps each tool's results apart
	}
	return tool{name, argv, []string{
		"GOCACHE=" + build,
		"RECONCILELINT_CACHE=" + filepath.Join(caches, "reconcilelint"),
		"GOLANGCI_LINT_CACHE=" + filepath.Join(caches, "golangci-lint"),
	}}
}

// A row is one measure of both sides.
type row struct {
	name, format    string
	yardstick, ours float64
}

// A cost is what one run took.
type cost struct{ seconds, megabytes float64 }

// compare times both tools cold, unchanged, and after edits.
// They take turns, so that other load on the machine falls on both.
func (b *bench) compare(ctx context.Context, yardstick, ours tool) ([]row, error) {
	defer func() { _ = os.RemoveAll(filepath.Join(b.scratch, "caches")) }() // gigabytes

	cold := "empty caches"
	if b.compiled {
		cold = "cold, but compiled"
	}
	var rows []row
	for _, phase := range []struct {
		name string
		runs int
		edit bool
	}{{cold, 1, false}, {"unchanged", b.runs, false}, {"after an edit", b.runs, true}} {
		log.Printf("%s and %s: %s", yardstick.name, ours.name, phase.name)
		var costs [2][]cost
		for range phase.runs {
			for i, t := range []tool{yardstick, ours} {
				// An edit for each, or one could find it compiled in a shared cache.
				if phase.edit {
					if err := b.editFile(); err != nil {
						return nil, err
					}
				}
				c, err := b.time(ctx, t)
				if err != nil {
					return nil, err
				}
				costs[i] = append(costs[i], c)
			}
		}
		y, o := median(costs[0]), median(costs[1])
		rows = append(rows, row{phase.name, "%.2f s", y.seconds, o.seconds})
		if phase.name == cold {
			rows = append(rows, row{"peak memory, cold", "%.0f MB", y.megabytes, o.megabytes})
		}
	}
	if ours.argv[0] == b.reconcilelint() {
		seconds, err := b.timeServer(ctx, ours)
		return append(rows, row{"server, after an edit", "%.2f s", rows[len(rows)-1].yardstick, seconds}), err
	}
	return rows, nil
}

func median(costs []cost) cost {
	slices.SortFunc(costs, func(a, b cost) int { return cmp.Compare(a.seconds, b.seconds) })
	return costs[len(costs)/2]
}

// editFile adds a line of code that no cache has seen.
func (b *bench) editFile() error {
	name := filepath.Join(b.dir, b.edit)
	src, err := os.ReadFile(name)
	if err != nil {
		return err
	}
	b.edits++
	return os.WriteFile(name, fmt.Appendf(src, "func init() { println(%d) }\n", b.edits), 0o666)
}

// time runs t once. Findings are no failure.
func (b *bench) time(ctx context.Context, t tool) (cost, error) {
	cmd := exec.CommandContext(ctx, t.argv[0], t.argv[1:]...)
	cmd.Dir = b.dir
	cmd.Env = append(cmd.Environ(), t.env...)
	start := time.Now()
	out, err := cmd.CombinedOutput()
	elapsed := time.Since(start)
	if err != nil && cmd.ProcessState.ExitCode() != 1 {
		return cost{}, fmt.Errorf("%s: %w\n%s", cmd, err, out)
	}
	peak := float64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)
	if runtime.GOOS != "darwin" {
		peak *= 1024
	}
	return cost{elapsed.Seconds(), peak / 1e6}, nil
}
