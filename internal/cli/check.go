package cli

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/reconcilelint/reconcilelint/analyzer"
	"github.com/reconcilelint/reconcilelint/internal/contract"
	"github.com/reconcilelint/reconcilelint/internal/controller"
	"github.com/reconcilelint/reconcilelint/internal/finding"
	"github.com/reconcilelint/reconcilelint/internal/load"
	"github.com/reconcilelint/reconcilelint/internal/report"
)

// An outcome is what one analysis of the packages gave.
type outcome struct {
	findings []finding.Finding // sorted
	warnings []string
	errors   []error         // packages that could not be checked
	rules    []report.Rule   // those that ran
	checked  map[string]bool // import paths

	accepted, stale int // findings that the baseline hid, and entries of it with room to spare
	hidden          int // by -min-impact
}

func (out *outcome) failed() bool { return len(out.errors) > 0 }

// check is the command without a subcommand.
func (in *invocation) check(ctx context.Context) (int, error) {
	accept, err := in.readBaseline()
	if err != nil {
		return exitError, err
	}
	threshold, err := finding.ParseThreshold(in.rules.MinImpact)
	if err != nil {
		return exitError, err
	}
	find := func() (*outcome, error) {
		out, err := in.find(ctx)
		if err != nil {
			return nil, err
		}
		if accept != nil {
			out.subtract(accept) // first, so that an entry for a hidden finding is not stale
		}
		all := len(out.findings)
		out.findings = slices.DeleteFunc(out.findings, func(f finding.Finding) bool { return !f.Impact.Reaches(threshold) })
		out.hidden = all - len(out.findings)
		return out, nil
	}
	out, err := find()
	if err == nil && in.fix && !in.diff {
		out, err = in.applyFixes(ctx, out, find)
	}
	if err != nil {
		return exitError, err
	}
	if in.writeBaseline != "" {
		in.complain(out.warnings, out.errors)
		return exitClean, in.saveBaseline(out)
	}

	if in.diff {
		err = in.printFixes(out)
	} else {
		err = in.print(out)
	}
	in.complain(out.warnings, out.errors) // last, so that findings do not scroll it away
	if in.verbose || in.format == "text" && terminalOf(in.stdout).interactive {
		notef(in.stderr, "%s", out.summary())
	}
	switch {
	case out.failed():
		return exitError, err
	case len(out.findings) > 0:
		return exitFindings, err
	}
	return exitClean, err
}

// A harvest is what is kept, and cached, of one package.
type harvest struct {
	Findings []controller.Finding
	Warnings []string
	View     *controller.View // of a package that is checked
}

func (in *invocation) find(ctx context.Context) (*outcome, error) {
	rules := in.rules
	rules.MinImpact = "" // an impact may become known only once all the packages are in
	passes, err := analyzer.New(rules)
	if err != nil {
		return nil, err
	}
	cfg := in.loadConfig(in.args, passes...)
	cfg.CacheKey = fmt.Sprintf("%#v", rules)
	res, err := analyze(ctx, in, cfg, func(results map[*analysis.Analyzer]any) (h harvest) {
		for _, pass := range passes {
			if source, ok := results[pass].(controller.Source); ok {
				h.Findings = append(h.Findings, source.Findings()...)
			}
		}
		if contracts, ok := results[contract.Analyzer].(*contract.Result); ok {
			h.Warnings = contracts.Warnings
			if len(passes) > 0 && results[passes[0]] != nil {
				h.View, h.Warnings = contracts.View, slices.Concat(h.Warnings, contracts.Notices)
			}
		}
		return h
	})
	if err != nil {
		return nil, err
	}

	out := &outcome{rules: rulesOf(passes), checked: make(map[string]bool), errors: res.Errors}
	all, warnings := merge(res)
	out.warnings = warnings
	for _, pkg := range res.Packages {
		if pkg.Root {
			out.checked[pkg.Path] = true
			for _, f := range pkg.Value.Findings {
				out.findings = append(out.findings, all.Resolve(f))
			}
		}
	}
	if in.rules.Exclude != "" {
		// The passes know only the path within the module; users copy the one that is printed.
		exclude := regexp.MustCompile(in.rules.Exclude) // analyzer.New has compiled it
		out.findings = slices.DeleteFunc(out.findings, func(f finding.Finding) bool {
			return exclude.MatchString(in.paths.Rel(f.Pos.File))
		})
	}
	out.findings = report.Sort(out.findings, in.paths)
	return out, nil
}

// merge returns the view and the warnings of all the packages.
func merge(res *load.Result[harvest]) (*controller.View, []string) {
	var views []*controller.View
	var warnings []string
	for _, pkg := range res.Packages {
		if warnings = append(warnings, pkg.Value.Warnings...); pkg.Value.View != nil {
			views = append(views, pkg.Value.View)
		}
	}
	return controller.Merge(views), warnings
}

func rulesOf(passes []*analysis.Analyzer) []report.Rule {
	var rules []report.Rule
	for _, rule := range analyzer.Rules() {
		if slices.ContainsFunc(passes, func(a *analysis.Analyzer) bool { return a.Name == rule.Name }) {
			rules = append(rules, report.Rule{Name: rule.Name, Summary: rule.Summary, Doc: rule.Doc})
		}
	}
	return rules
}

func (in *invocation) print(out *outcome) error {
	r := report.Report{Findings: out.findings, Paths: in.paths, Version: in.version, Rules: out.rules, Incomplete: out.failed()}
	switch in.format {
	case "json":
		return r.JSON(in.stdout)
	case "sarif":
		return r.SARIF(in.stdout)
	case "github":
		return r.GitHub(in.stdout)
	}
	return r.Text(in.stdout, terminalOf(in.stdout).style())
}

// summary returns the closing count.
func (out *outcome) summary() string {
	fixable := 0
	var impacts [finding.Stuck + 1]int
	for _, f := range out.findings {
		impacts[f.Impact]++
		if f.Fix != nil {
			fixable++
		}
	}
	parts := []string{count(len(out.findings), "finding", "findings") + " in " + count(len(out.checked), "package", "packages")}
	var counts []string
	for impact, n := range slices.Backward(impacts[:]) {
		if n > 0 {
			counts = append(counts, fmt.Sprintf("%d %v", n, finding.Impact(impact)))
		}
	}
	if counts != nil {
		parts[0] += ": " + strings.Join(counts, ", ")
	}
	if out.hidden > 0 {
		parts = append(parts, fmt.Sprintf("-min-impact hides %d", out.hidden))
	}
	if fixable > 0 {
		parts = append(parts, fmt.Sprintf("-fix mends %d", fixable))
	}
	if out.accepted > 0 {
		parts = append(parts, fmt.Sprintf("%d more in the baseline", out.accepted))
	}
	if out.stale > 0 {
		parts = append(parts, "-write-baseline would tighten "+count(out.stale, "entry", "entries"))
	}
	if out.failed() {
		parts = append(parts, "some packages could not be checked")
	}
	return strings.Join(parts, "; ")
}
