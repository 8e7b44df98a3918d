package lint

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/analyzer"
	"github.com/reconcilelint/reconcilelint/internal/controller"
	"github.com/reconcilelint/reconcilelint/internal/finding"
	"github.com/reconcilelint/reconcilelint/internal/load"
	"github.com/reconcilelint/reconcilelint/internal/report"
	"github.com/reconcilelint/reconcilelint/internal/report/baseline"
	"github.com/reconcilelint/reconcilelint/internal/report/source"
	"github.com/reconcilelint/reconcilelint/internal/settings"
	"github.com/reconcilelint/reconcilelint/internal/summary"
)

// An Outcome is what one run gave.
type Outcome struct {
	Findings []finding.Finding // those to show, sorted
	Skipped  []finding.Skip    // the fatal ones last
	Failed   []string          // the packages that could not be checked
	Rules    []report.Rule     // those that ran

	Checked         int // packages
	Accepted, Stale int // findings that a baseline hid, and entries with room to spare
	Hidden          int // by min-impact
	Old             int // hidden by [Outcome.Since]

	View         *controller.View
	Explanations []summary.Explanation // those of the user's own code first

	Paths   *report.Paths
	Sources source.Files // as they were checked

	Overlay load.Overlay

	all      []finding.Finding // whatever the settings hide
	weighty  []finding.Finding // only the baseline hides any of these
	mentions []mentions
}

func newOutcome(res *load.Result[harvest], finder *settings.Finder, dir string) *Outcome {
	out := &Outcome{Failed: res.Failed, Paths: report.NewPaths(dir), Overlay: res.Overlay, Sources: source.WithOverlay(res.Overlay)}
	var views []*controller.View
	var foreign []summary.Explanation
	for _, pkg := range res.Packages {
		if out.Skipped = append(out.Skipped, pkg.Value.Skipped...); pkg.Value.View != nil {
			views = append(views, pkg.Value.View)
		}
		if pkg.Root {
			out.Explanations = append(out.Explanations, pkg.Value.Explanations...)
		} else {
			foreign = append(foreign, pkg.Value.Explanations...)
		}
	}
	out.View, out.Explanations = controller.Merge(views), append(out.Explanations, foreign...)
	for _, err := range res.Errors {
		out.Skipped = append(out.Skipped, finding.Skip{Message: err.Error(), Fatal: true})
	}

	type group struct {
		packages map[string]bool
		findings []finding.Finding
	}
	groups := make(map[*settings.Settings]*group)
	for _, pkg := range res.Packages {
		if !pkg.Root {
			continue
		}
		s, _ := finder.For(pkg.Dir)
		if groups[s] == nil {
			groups[s] = &group{packages: make(map[string]bool)}
		}
		out.Checked, out.mentions = out.Checked+1, append(out.mentions, pkg.Value.Mentions)
		groups[s].packages[pkg.Path] = true
		for _, f := range pkg.Value.Findings {
			groups[s].findings = append(groups[s].findings, out.View.Resolve(f))
		}
	}
	ran := make(map[string]bool)
	for s, g := range groups {
		rules := s.RuleNames()
		for _, name := range rules {
			ran[name] = true
		}
		g.findings = report.Sort(g.findings, out.Paths)
		sifted := s.Sift(g.findings, out.Sources)
		out.all, out.Findings = append(out.all, g.findings...), append(out.Findings, sifted.Shown...)
		out.weighty = append(out.weighty, sifted.Weighty...)
		out.Accepted, out.Hidden = out.Accepted+sifted.Accepted, out.Hidden+sifted.Hidden
		// This run says nothing about other packages and rules.
		out.Stale += len(slices.DeleteFunc(sifted.Stale, func(key baseline.Key) bool { return !g.packages[key.Package] || !slices.Contains(rules, key.Rule) }))
	}
	out.all, out.Findings = report.Sort(out.all, out.Paths), report.Sort(out.Findings, out.Paths)
	for _, rule := range analyzer.Rules() {
		if ran[rule.Name] {
			out.Rules = append(out.Rules, report.Rule{Name: rule.Name, Summary: rule.Summary, Doc: rule.Doc})
		}
	}
	return out
}

// Incomplete reports whether something that was asked for could not be checked.
func (out *Outcome) Incomplete() bool {
	return slices.ContainsFunc(out.Skipped, func(s finding.Skip) bool { return s.Fatal })
}

// Since hides the findings that before has too. One whose impact has become worse is shown, even if a baseline accepts it.
func (out *Outcome) Since(before *Outcome) {
	added, worse := baseline.Added(before.all, out.all, before.Sources, out.Sources)
	isShown, isAdded, isWorse := setOf(out.Findings), setOf(added), setOf(worse)
	out.Findings = nil
	for _, f := range report.Sort(out.weighty, out.Paths) {
		switch id := f.ID(); {
		case isWorse[id] && !isShown[id]:
			out.Findings, out.Accepted = append(out.Findings, f), out.Accepted-1
		case isWorse[id], isAdded[id] && isShown[id]:
			out.Findings = append(out.Findings, f)
		case isShown[id]:
			out.Old++
		}
	}
}

func setOf(findings []finding.Finding) map[finding.ID]bool {
	set := make(map[finding.ID]bool)
	for _, f := range findings {
		set[f.ID()] = true
	}
	return set
}
