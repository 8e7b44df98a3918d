package settings

import (
	"cmp"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/reconcilelint/reconcilelint/analyzer"
	"github.com/reconcilelint/reconcilelint/internal/finding"
	"github.com/reconcilelint/reconcilelint/internal/report/baseline"
	"github.com/reconcilelint/reconcilelint/internal/report/source"
)

// Values are the settings that one source gives. Nil means that it says nothing.
type Values struct {
	Enable, Disable, Tags        *[]string
	Strict, Tests                *bool
	Exclude, MinImpact, Baseline *string
}

// over returns v, with base for what v leaves open.
func (v Values) over(base Values) Values {
	if v.Enable != nil && base.Disable != nil {
		base.Disable = new(slices.DeleteFunc(slices.Clone(*base.Disable), func(rule string) bool { return slices.Contains(*v.Enable, rule) }))
	}
	return Values{
		cmp.Or(v.Enable, base.Enable), cmp.Or(v.Disable, base.Disable), cmp.Or(v.Tags, base.Tags),
		cmp.Or(v.Strict, base.Strict), cmp.Or(v.Tests, base.Tests),
		cmp.Or(v.Exclude, base.Exclude), cmp.Or(v.MinImpact, base.MinImpact), cmp.Or(v.Baseline, base.Baseline),
	}
}

func (v Values) rules() analyzer.Config {
	return analyzer.Config{
		Enable: get(v.Enable), Disable: get(v.Disable), Strict: get(v.Strict), Tests: get(v.Tests),
		Exclude: get(v.Exclude), MinImpact: get(v.MinImpact),
	}
}

// Check reports an unknown rule or impact, or a bad regular expression.
func (v Values) Check() error {
	_, err := analyzer.New(v.rules())
	return err
}

func get[T any](p *T) (value T) {
	if p != nil {
		value = *p
	}
	return value
}

// Settings are what holds for the packages under one file, or under none.
type Settings struct {
	// Rules has no MinImpact, since an impact may become known only once all the packages are in.
	Rules analyzer.Config
	Tags  []string

	threshold   finding.Impact
	baseline    *baseline.Baseline // nil if there is none
	exclude     *regexp.Regexp
	excludeFrom string // a folder from which paths are tried, too
}

// Key describes all that can change what the rules find in a package.
func (s *Settings) Key() string { return fmt.Sprintf("%#v", s.Rules) }

// RuleNames returns the rules that are on.
func (s *Settings) RuleNames() []string {
	passes, _ := analyzer.New(s.Rules) // they have been checked
	var names []string
	for _, pass := range passes {
		names = append(names, pass.Name)
	}
	return names
}

// excludes reports whether exclude matches file as seen from the place where it was written.
// The passes know only the path within the module.
func (s *Settings) excludes(file string) bool {
	if s.exclude == nil || s.excludeFrom == "" {
		return false
	}
	rel, err := filepath.Rel(s.excludeFrom, file)
	return err == nil && s.exclude.MatchString(filepath.ToSlash(rel))
}

// Sifted is what the settings make of some findings.
type Sifted struct {
	Weighty  []finding.Finding // what would be shown but for the baseline
	Shown    []finding.Finding
	Accepted int            // by the baseline
	Hidden   int            // by min-impact
	Stale    []baseline.Key // entries with room to spare
}

// Sift sets aside the findings that are excluded, in the baseline or of too little impact.
func (s *Settings) Sift(findings []finding.Finding, files source.Files) (out Sifted) {
	out.Shown = slices.DeleteFunc(slices.Clone(findings), func(f finding.Finding) bool { return s.excludes(f.Pos.File) })
	all := len(out.Shown)
	tooLittle := func(f finding.Finding) bool { return !f.Impact.Reaches(s.threshold) }
	out.Weighty = slices.DeleteFunc(slices.Clone(out.Shown), tooLittle)
	if s.baseline != nil {
		out.Shown, out.Stale = s.baseline.Filter(out.Shown, files) // first, so that an entry for a hidden finding is not stale
	}
	out.Accepted = all - len(out.Shown)
	out.Shown = slices.DeleteFunc(out.Shown, tooLittle)
	out.Hidden = all - out.Accepted - len(out.Shown)
	return out
}
