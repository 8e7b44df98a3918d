package analyzer

import (
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	ruledocs "github.com/reconcilelint/reconcilelint/docs/rules"
	"github.com/reconcilelint/reconcilelint/internal/finding"
)

// Config chooses the rules and what they report. The zero Config is the default.
type Config struct {
	// Enable adds rules to the default set; Disable takes rules out of it.
	Enable, Disable []string
	// Strict also reports a requeue beside an error that is only possibly
	// non-nil, every discarded Result, and what else the rules' pages name.
	Strict bool
	// Tests also reports findings in test files.
	Tests bool
	// Exclude is a regular expression. Nothing is reported in a file
	// whose slash-separated path within its module matches it.
	Exclude string
	// Nolint honours //nolint comments. Leave it unset for a host that does so itself.
	Nolint bool
	// MinImpact is "stuck", "delayed" or "minor", the default. A finding of
	// less impact is not reported; one whose impact is unknown always is.
	MinImpact string
}

func (cfg Config) runs(name string) bool {
	optIn := slices.ContainsFunc(allRules(), func(r rule) bool { return r.name == name && r.optIn })
	return (!optIn || slices.Contains(cfg.Enable, name)) && !slices.Contains(cfg.Disable, name)
}

// A Rule describes one pass.
type Rule struct {
	Name    string
	Summary string // one sentence
	Doc     string // the rule's page, in Markdown
	Default bool   // whether it runs without being enabled
}

// A rule words the faults of a package as findings.
// Its page is docs/rules/NAME.md.
type rule struct {
	name  string
	check func(*reporter)
	optIn bool
	// always says that it reports what is true even where the impact is minor.
	always bool
}

func allRules() []rule {
	return []rule{
		{name: "lostrequeue", check: lostRequeue, always: true},
		{name: "discardedresult", check: discardedResult, always: true},
		{name: "requeuewitherror", check: requeueWithError, always: true},
		{name: "swallowederror", check: swallowedError},
		{name: "nilerror", check: nilError},
		{name: "terminalerror", check: terminalError},
		{name: "requeuedelay", check: requeueDelay},
		{name: "workqueue", check: workqueue},
		{name: "brokenwatch", check: brokenWatch},
		{name: "unwatchedwait", check: unwatchedWait, optIn: true}, // something else may touch the object
		{name: "filteredevent", check: filteredEvent, optIn: true}, // the dropped change may not matter
		{name: "endlessretry", check: endlessRetry, optIn: true},   // another finalizer may keep the order
		{name: "hotloop", check: hotLoop, optIn: true},             // a quick pass ends the loop
		{name: "blockedworker", check: blockedWorker, optIn: true}, // the wait may be sure to end
		{name: "droppederror", check: droppedError, optIn: true},   // a logged failure is often best effort
		{name: "assumedabsent", check: assumedAbsent, optIn: true}, // a second create mostly just fails
		{name: "retrycap", check: retryCap, optIn: true},           // harmless where there is a resync
		{name: missingWatchRule, check: missingWatch, optIn: true}, // not every owned object needs a watch
		{name: directiveRule, check: directive, always: true},      // last, since it requires the others
	}
}

// Rules describes all the rules.
func Rules() []Rule {
	var rules []Rule
	for _, r := range allRules() {
		rules = append(rules, r.describe())
	}
	return rules
}

func (r rule) describe() Rule {
	page := ruledocs.Page(r.name)
	_, body, _ := strings.Cut(page, "\n\n")
	summary, _, _ := strings.Cut(body, "\n\n")
	return Rule{Name: r.name, Summary: strings.Join(strings.Fields(summary), " "), Doc: page, Default: !r.optIn}
}

func ruleNames() []string {
	var names []string
	for _, r := range allRules() {
		names = append(names, r.name)
	}
	return names
}

// Default returns the passes of the default rules.
func Default() []*analysis.Analyzer { return newPasses(Config{}, nil, finding.Minor) }

// New returns a pass for each rule that cfg enables.
func New(cfg Config) ([]*analysis.Analyzer, error) {
	for _, name := range slices.Concat(cfg.Enable, cfg.Disable) {
		if !slices.Contains(ruleNames(), name) {
			return nil, fmt.Errorf("unknown rule %q; the rules are %s", name, strings.Join(ruleNames(), ", "))
		}
	}
	threshold, err := finding.ParseThreshold(cfg.MinImpact)
	if err != nil {
		return nil, err
	}
	var exclude *regexp.Regexp
	if cfg.Exclude != "" {
		if exclude, err = regexp.Compile(cfg.Exclude); err != nil {
			return nil, fmt.Errorf("exclude: %w", err)
		}
	}
	return newPasses(cfg, exclude, threshold), nil
}

func newPasses(cfg Config, exclude *regexp.Regexp, threshold finding.Impact) []*analysis.Analyzer {
	var passes []*analysis.Analyzer
	sources := newSourcesPass(cfg, exclude)
	for _, r := range allRules() {
		if !cfg.runs(r.name) {
			continue
		}
		// Drivers show the first paragraph of Doc as its title.
		_, doc, _ := strings.Cut(r.describe().Doc, "\n\n")
		pass := &analysis.Analyzer{
			Name:       r.name,
			Doc:        doc,
			URL:        "https://github.com/reconcilelint/reconcilelint/blob/main/docs/rules/" + r.name + ".md",
			Requires:   append(slices.Clip(sources.Requires), sources),
			ResultType: reflect.TypeFor[*results](),
			Run: func(pass *analysis.Pass) (any, error) {
				rep := newReporter(pass, cfg, pass.ResultOf[sources].(*sourceFiles))
				rep.threshold, rep.always = threshold, r.always
				if rep.Relevant || r.name == directiveRule {
					r.check(rep)
				}
				return rep.results, nil
			},
		}
		if r.name == directiveRule {
			pass.Requires = append(pass.Requires, passes...)
		}
		passes = append(passes, pass)
	}
	return passes
}
