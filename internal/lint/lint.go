package lint

import (
	"cmp"
	"context"
	"maps"
	"os"
	"slices"
	"strings"
	"sync/atomic"

	"golang.org/x/tools/go/analysis"

	"github.com/reconcilelint/reconcilelint/internal/contract"
	"github.com/reconcilelint/reconcilelint/internal/controller"
	"github.com/reconcilelint/reconcilelint/internal/finding"
	"github.com/reconcilelint/reconcilelint/internal/host"
	"github.com/reconcilelint/reconcilelint/internal/load"
	"github.com/reconcilelint/reconcilelint/internal/settings"
	"github.com/reconcilelint/reconcilelint/internal/summary"
)

// A Want says what a run should work out.
type Want uint8

const (
	Findings     Want = 1 << iota
	Exits             // of the controllers, for the map
	Explanations      // of the functions, also in dependencies
	Mentions          // of functions in the code
)

// A Linter runs on the same packages again and again. Runs must not overlap.
type Linter struct {
	dir    string
	given  settings.Given
	loader *load.Loader[harvest]
	finder atomic.Pointer[settings.Finder] // a cancelled run may still ask it

	// sound holds, when following an editor, the packages as they were when they last could be checked.
	sound map[string]load.Package[harvest]
}

// A harvest is what is kept, and cached, of one package.
type harvest struct {
	Findings     []controller.Finding
	Skipped      []finding.Skip
	View         *controller.View // of a package that is checked
	Explanations []summary.Explanation
	Mentions     mentions
}

// New returns a linter for the packages of cfg, of which it sets Build, CacheKey and the analyzers.
func New(cfg load.Config, given settings.Given, want Want) *Linter {
	l := &Linter{dir: cfg.Dir, given: given}
	if cfg.Live {
		l.sound = make(map[string]load.Package[harvest])
	}
	find := func(dir string) (*settings.Settings, error) { return l.finder.Load().For(dir) }
	cfg.Build = func(dir string) load.Build {
		s, _ := find(dir) // Run reports it
		return load.Build{Tags: strings.Join(s.Tags, ","), Tests: s.Rules.Tests}
	}
	rules := host.Rules(find)
	if want&Findings != 0 {
		cfg.Analyzers = append(cfg.Analyzers, rules)
		cfg.CacheKey = func(dir string) string {
			s, _ := find(dir)
			return s.Key()
		}
	}
	if want&Exits != 0 {
		cfg.Analyzers = append(cfg.Analyzers, contract.Mapper)
	}
	if want&Explanations != 0 {
		cfg.Analyzers, cfg.Everywhere = append(cfg.Analyzers, contract.Explainer), []*analysis.Analyzer{contract.Explainer}
	}
	if want&Mentions != 0 {
		cfg.Analyzers = append(cfg.Analyzers, mentionFinder)
	}
	l.loader = load.New(cfg, func(results map[*analysis.Analyzer]any) (h harvest) {
		contracts := results[contract.Analyzer].(*contract.Result)
		h.Skipped = contracts.Unchecked()
		if found, ok := results[rules].(*host.Harvest); ok {
			h.Findings, h.View, h.Skipped = found.Findings, contracts.View, contracts.Skipped
		}
		if view, ok := results[contract.Mapper].(*controller.View); ok {
			h.View = view
		}
		h.Explanations, _ = results[contract.Explainer].([]summary.Explanation)
		h.Mentions, _ = results[mentionFinder].(mentions)
		return h
	})
	return l
}

// Run checks the packages as they are now, with overlay in place of the files that it names.
func (l *Linter) Run(ctx context.Context, overlay load.Overlay) (*Outcome, error) {
	finder := settings.NewFinder(l.given)
	l.finder.Store(finder)
	if _, err := finder.For(l.dir); err != nil {
		return nil, err
	}
	res, err := l.loader.Load(ctx, overlay)
	if err := cmp.Or(finder.Err(), err); err != nil {
		return nil, err
	}
	if l.sound != nil {
		l.standIn(res)
	}
	return newOutcome(res, finder, l.dir), nil
}

// standIn puts what was last known of a package in its place while it, a dependency or its module
// is half typed, so that findings and impacts do not flicker. Such a package counts as failed.
func (l *Linter) standIn(res *load.Result[harvest]) {
	last := l.sound
	l.sound = make(map[string]load.Package[harvest])
	for _, pkg := range res.Packages {
		if pkg.Root && !pkg.Tainted {
			l.sound[pkg.Dir+" "+pkg.Path] = pkg
		}
	}
	for _, key := range slices.Sorted(maps.Keys(last)) {
		old := last[key]
		if _, ok := l.sound[key]; ok || len(res.Errors) == 0 {
			continue
		}
		if _, err := os.Stat(old.Dir); err != nil {
			continue
		}
		old.Value.Mentions = mentions{} // they may have moved
		l.sound[key], res.Failed = old, append(res.Failed, old.Path)
		res.Packages = append(slices.DeleteFunc(res.Packages, func(pkg load.Package[harvest]) bool { return pkg.Dir == old.Dir && pkg.Path == old.Path }), old)
	}
}
