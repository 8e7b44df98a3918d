package analyzer_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/analysistest"

	"github.com/reconcilelint/reconcilelint/analyzer"
	"github.com/reconcilelint/reconcilelint/internal/contract"
)

// suite joins the passes into one, so that every case is checked against every
// rule and a second finding for one cause fails the test.
func suite(t testing.TB, cfg analyzer.Config) *analysis.Analyzer {
	return suiteSaying(t, cfg, func(rule string, d analysis.Diagnostic) string { return d.Message + " (" + rule + ")" })
}

func suiteSaying(t testing.TB, cfg analyzer.Config, message func(rule string, d analysis.Diagnostic) string) *analysis.Analyzer {
	passes, err := analyzer.New(cfg)
	if err != nil {
		t.Fatal(err)
	}
	return &analysis.Analyzer{
		Name:     "suite",
		Doc:      "all the rules",
		Requires: passes[0].Requires,
		Run: func(outer *analysis.Pass) (any, error) {
			pass := *outer
			pass.ResultOf = maps.Clone(outer.ResultOf)
			for _, rule := range passes {
				pass.Analyzer = rule
				pass.Report = func(d analysis.Diagnostic) {
					d.Message = message(rule.Name, d)
					outer.Report(d)
				}
				result, err := rule.Run(&pass)
				if err != nil {
					return nil, err
				}
				pass.ResultOf[rule] = result
			}
			for _, warning := range pass.ResultOf[contract.Analyzer].(*contract.Result).Unchecked() {
				t.Error(warning)
			}
			return nil, nil
		},
	}
}

func TestRules(t *testing.T) {
	t.Parallel()
	cfg := analyzer.Config{Nolint: true, Exclude: `^files/excluded\.go$`}
	folders := []string{"./carriers/...", "./contracts", "./frameworks", "./files", "./helper"}
	for _, rule := range analyzer.Rules() {
		cfg.Enable = append(cfg.Enable, rule.Name)
		folders = append(folders, "./"+rule.Name+"/...")
	}
	analysistest.Run(t, analysistest.TestData(), suite(t, cfg), folders...)
}

func TestStrictAndTests(t *testing.T) {
	t.Parallel()
	analysistest.Run(t, analysistest.TestData(), suite(t, analyzer.Config{Strict: true, Tests: true}), "./strict", "./tests")
}

func TestImpact(t *testing.T) {
	t.Parallel()
	reason := func(_ string, d analysis.Diagnostic) string { return d.Related[len(d.Related)-1].Message }
	analysistest.Run(t, analysistest.TestData(), suiteSaying(t, analyzer.Config{Enable: []string{"droppederror"}}, reason), "./impact/...")
}

func TestFixes(t *testing.T) {
	t.Parallel()
	analysistest.RunWithSuggestedFixes(t, analysistest.TestData(), suite(t, analyzer.Config{}), "./fix")
}

func names(passes []*analysis.Analyzer) []string {
	var names []string
	for _, pass := range passes {
		names = append(names, pass.Name)
	}
	return names
}

func TestChoiceOfRules(t *testing.T) {
	if got := names(analyzer.Default()); slices.Contains(got, "retrycap") || !slices.Contains(got, "lostrequeue") {
		t.Errorf("default rules: %v", got)
	}
	passes, err := analyzer.New(analyzer.Config{Enable: []string{"retrycap"}, Disable: []string{"lostrequeue"}})
	if err != nil {
		t.Fatal(err)
	}
	if got := names(passes); !slices.Contains(got, "retrycap") || slices.Contains(got, "lostrequeue") {
		t.Errorf("chosen rules: %v", got)
	}
	if err := analysis.Validate(passes); err != nil {
		t.Error(err)
	}
	if _, err := analyzer.New(analyzer.Config{Disable: []string{"nope"}}); err == nil || !strings.Contains(err.Error(), "lostrequeue") {
		t.Errorf("an unknown rule gives %v, want the list of rules", err)
	}
	if _, err := analyzer.New(analyzer.Config{MinImpact: "unknown"}); err == nil {
		t.Error("unknown is taken for a threshold")
	}
	if _, err := analyzer.New(analyzer.Config{Exclude: "("}); err == nil {
		t.Error("a malformed Exclude gives no error")
	}
}

func TestEveryRuleHasAPage(t *testing.T) {
	for _, rule := range analyzer.Rules() {
		for _, part := range []string{"# " + rule.Name + "\n\nReports ", "## What goes wrong", "## Bad", "## Good", "## When to suppress"} {
			if !strings.Contains(rule.Doc, part) {
				t.Errorf("the page of %s lacks %q", rule.Name, part)
			}
		}
		if strings.Contains(rule.Doc, "off by default") == rule.Default {
			t.Errorf("the page of %s is wrong about whether it is on by default", rule.Name)
		}
	}
}
