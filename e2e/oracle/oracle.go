package main

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/reconcilelint/reconcilelint/e2e/oracle/trace"
)

// A batch is the programs that share a build and a run of the linter.
type batch struct {
	programs        []*program
	records         map[int]trace.Record
	findings        map[string][]finding
	runErr, lintErr error
}

const batchSize = 400

// An oracle holds the options and the totals of a run.
type oracle struct {
	binary   string
	seed     uint64
	programs int
	only     int
	show     int

	dir   string
	goEnv []string

	checked, tooBig, failed, runs int
	faults                        map[string]int // by rule, or by silent case
}

func (o *oracle) run() (err error) {
	o.faults = make(map[string]int)
	if o.dir, err = os.MkdirTemp("", "oracle"); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(o.dir)) }()

	if o.binary == "" {
		o.binary = filepath.Join(o.dir, "reconcilelint.exe")
		err = buildLinter(o.binary)
	} else {
		o.binary, err = filepath.Abs(o.binary)
	}
	if err != nil {
		return err
	}

	if o.only > 0 {
		if err := o.check(o.only, 1); err != nil || o.checked > 0 {
			return err
		}
		return fmt.Errorf("program %d has too many runs to check", o.only)
	}
	if o.programs > 2000 {
		// A long run would leave gigabytes in the user's build cache.
		o.goEnv = []string{"GOCACHE=" + filepath.Join(o.dir, "cache")}
	}
	for next := 1; o.checked < o.programs; {
		// Spares take the place of programs that have too many runs.
		n := min(runtime.GOMAXPROCS(0)*batchSize, (o.programs-o.checked)*5/4+1)
		if err := o.check(next, n); err != nil {
			return fmt.Errorf("seed %d, programs %d to %d: %w", o.seed, next, next+n-1, err)
		}
		next += n
	}
	return nil
}

// check checks n programs, numbered from first.
func (o *oracle) check(first, n int) error {
	programs, err := generateRange(o.seed, first, n)
	if err != nil {
		return err
	}
	var batches []*batch
	var working sync.WaitGroup
	for chunk := range slices.Chunk(programs, batchSize) {
		b := &batch{programs: chunk}
		dir := filepath.Join(o.dir, fmt.Sprint(len(batches)))
		working.Go(func() { b.records, b.runErr = execute(filepath.Join(dir, "twin"), chunk, o.goEnv...) })
		working.Go(func() { b.findings, b.lintErr = lint(o.binary, filepath.Join(dir, "plain"), chunk) })
		batches = append(batches, b)
	}
	working.Wait()

	for _, b := range batches {
		if err := errors.Join(b.runErr, b.lintErr); err != nil {
			return err
		}
		for _, p := range b.programs {
			switch rec := b.records[p.number]; {
			case o.checked == o.programs:
				return nil
			case rec.Runs == 0:
				return fmt.Errorf("program %d did not run", p.number)
			case rec.TooBig:
				o.tooBig++
			default:
				o.runs += rec.Runs
				o.judge(p, faults(rec), slices.Concat(b.findings[p.file(controller)], b.findings[p.file(library)]))
			}
		}
	}
	return nil
}

// judge counts the faults of p, and prints its disagreements.
func (o *oracle) judge(p *program, faults []fault, findings []finding) {
	o.checked++
	for _, f := range faults {
		if f.silent == "" {
			o.faults[f.rule]++
		} else {
			o.faults["silent: "+f.silent]++
		}
	}
	problems := compare(p, faults, findings)
	if len(problems) > 0 {
		o.failed++
		fmt.Printf("FAIL: -seed %d -program %d\n%s\n", o.seed, p.number, strings.Join(problems, "\n"))
	}
	if o.only > 0 || len(problems) > 0 && o.failed <= o.show {
		fmt.Println(account(p, faults, findings))
	}
}

func (o *oracle) summarize() {
	fmt.Printf("seed %d: %d programs in %d runs (%d more had too many runs); faults:\n", o.seed, o.checked, o.runs, o.tooBig)
	for _, name := range slices.Sorted(maps.Keys(o.faults)) {
		fmt.Printf("%8d  %s\n", o.faults[name], name)
	}
	fmt.Printf("the linter agrees on %d programs and disagrees on %d\n", o.checked-o.failed, o.failed)
}
