package plugin

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/golangci/plugin-module-register/register"
	"golang.org/x/tools/go/analysis"

	"github.com/reconcilelint/reconcilelint/analyzer"
	"github.com/reconcilelint/reconcilelint/internal/host"
)

func init() { register.Plugin("reconcilelint", newPlugin) }

// A plugin is the configuration of the passes.
//
// Its Nolint stays off. golangci-lint applies //nolint itself, and would
// delete as unused a comment whose finding it never saw.
type plugin analyzer.Config

func newPlugin(raw any) (register.LinterPlugin, error) {
	settings, err := register.DecodeSettings[map[string]any](raw)
	if err != nil {
		return nil, fmt.Errorf("settings must be a mapping, not %v", raw)
	}
	p := new(plugin)
	fields := map[string]func(any) error{
		"enable":     field(&p.Enable, "a list of rules"),
		"disable":    field(&p.Disable, "a list of rules"),
		"strict":     field(&p.Strict, "true or false"),
		"tests":      field(&p.Tests, "true or false"),
		"exclude":    field(&p.Exclude, "one regular expression"),
		"min-impact": field(&p.MinImpact, "stuck, delayed or minor"),
	}
	for _, key := range slices.Sorted(maps.Keys(settings)) {
		set, ok := fields[key]
		if !ok {
			return nil, fmt.Errorf("unknown setting %q; the settings are %s", key, strings.Join(slices.Sorted(maps.Keys(fields)), ", "))
		}
		if err := set(settings[key]); err != nil {
			return nil, fmt.Errorf("setting %q: %w", key, err)
		}
	}
	return p, nil
}

// field returns a function that decodes one setting into dst.
func field[T any](dst *T, want string) func(any) error {
	return func(raw any) (err error) {
		if *dst, err = register.DecodeSettings[T](raw); err != nil {
			return fmt.Errorf("want %s, not %v", want, raw)
		}
		return nil
	}
}

func (p *plugin) BuildAnalyzers() ([]*analysis.Analyzer, error) {
	return host.Passes(analyzer.Config(*p), os.Stderr, func(_ string, d *analysis.Diagnostic) {
		// Each would become an issue of its own, out of reach of the finding's //nolint.
		d.Related = nil
	})
}

func (*plugin) GetLoadMode() string { return register.LoadModeTypesInfo }
