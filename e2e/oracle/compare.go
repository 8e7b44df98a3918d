package main

import (
	"fmt"
	"slices"
	"strings"
)

// compare describes each disagreement between the faults of p and the linter's findings.
func compare(p *program, faults []fault, findings []finding) []string {
	covers := func(f fault, found finding) bool {
		return f.rule == found.Rule && p.file(f.pkg) == found.File && f.first <= found.Line && found.Line <= f.last
	}
	var problems []string
	for _, f := range faults {
		if f.silent == "" && !slices.ContainsFunc(findings, func(found finding) bool { return covers(f, found) }) {
			problems = append(problems, "missed: "+f.describe(p))
		}
	}
	for i, found := range findings {
		repeats := func(earlier finding) bool {
			return earlier.Rule == found.Rule && earlier.File == found.File && earlier.Line == found.Line
		}
		switch j := slices.IndexFunc(faults, func(f fault) bool { return covers(f, found) }); {
		case slices.ContainsFunc(findings[:i], repeats):
			problems = append(problems, fmt.Sprintf("repeated: %v", found))
		case j < 0:
			problems = append(problems, fmt.Sprintf("false: %v\n\tno run shows it", found))
		case !slices.ContainsFunc(faults, func(f fault) bool { return f.silent == "" && covers(f, found) }):
			problems = append(problems, fmt.Sprintf("not silent: %v\n\t%s", found, faults[j].describe(p)))
		}
	}
	return problems
}

// account returns p in full, with what was expected and what was reported.
func account(p *program, faults []fault, findings []finding) string {
	var b strings.Builder
	b.WriteString(p.listing())
	b.WriteString("\nExecution shows:\n")
	for _, f := range faults {
		fmt.Fprintln(&b, f.describe(p))
	}
	b.WriteString("\nThe linter reports:\n")
	for _, found := range findings {
		fmt.Fprintln(&b, found)
	}
	return b.String()
}

func (f finding) String() string {
	return fmt.Sprintf("%s:%d: %s (%s)", f.File, f.Line, f.Message, f.Rule)
}

// describe returns f and the run that shows it.
func (f fault) describe(p *program) string {
	s := fmt.Sprintf("%s:%d", p.file(f.pkg), f.first)
	if f.last != f.first {
		s += fmt.Sprintf("-%d", f.last)
	}
	s += ": " + f.rule
	if f.silent != "" {
		s += ", silent because " + f.silent
	}
	return s + "\n\t" + strings.Join(append([]string{"call " + f.witness.Root}, f.witness.Inputs...), "; ")
}
