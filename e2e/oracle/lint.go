package main

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
)

// The rules under test.
const (
	discardedResult  = "discardedresult"
	lostRequeue      = "lostrequeue"
	requeueWithError = "requeuewitherror"
)

var rules = []string{discardedResult, lostRequeue, requeueWithError}

// A finding is what the linter reports.
type finding struct {
	Rule, File, Message string
	Line                int
}

// buildLinter builds the command of the repository that holds the current module.
func buildLinter(binary string) error {
	gomod, err := command("", nil, "go", "env", "GOMOD").Output()
	if err != nil {
		return fmt.Errorf("finding the repository: %w", err)
	}
	root := filepath.Dir(filepath.Dir(string(gomod)))
	if err := command(root, nil, "go", "build", "-o", binary, "./cmd/reconcilelint").Run(); err != nil {
		return fmt.Errorf("building the linter (run in e2e, or give -binary): %w", err)
	}
	return nil
}

// lint runs the linter on the programs in dir. It returns the findings of the
// rules under test by file, as [program.file] names them.
func lint(binary, dir string, programs []*program) (map[string][]finding, error) {
	if err := writePlain(dir, programs); err != nil {
		return nil, err
	}
	cmd := command(dir, []string{"RECONCILELINT_CACHE=off"}, binary, "-format", "json", "./...")
	out, err := cmd.Output()
	if err != nil && cmd.ProcessState.ExitCode() != 1 { // 1 means findings
		return nil, fmt.Errorf("running the linter: %w", err)
	}
	var report struct{ Findings []finding }
	if err := json.Unmarshal(out, &report); err != nil {
		return nil, fmt.Errorf("reading the linter's output: %w", err)
	}
	byFile := make(map[string][]finding)
	for _, f := range report.Findings {
		if slices.Contains(rules, f.Rule) {
			f.File = filepath.Base(filepath.Dir(f.File)) + "/" + filepath.Base(f.File)
			byFile[f.File] = append(byFile[f.File], f)
		}
	}
	return byFile, nil
}
