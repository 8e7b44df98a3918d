package plugin

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"slices"

	"github.com/golangci/plugin-module-register/register"
	"golang.org/x/tools/go/analysis"

	"github.com/reconcilelint/reconcilelint/internal/host"
	"github.com/reconcilelint/reconcilelint/internal/settings"
)

func init() { register.Plugin("reconcilelint", newPlugin) }

// A plugin is what golangci-lint's configuration says.
//
// Its Nolint stays off. golangci-lint applies //nolint itself, and would
// delete as unused a comment whose finding it never saw.
type plugin settings.Given

func newPlugin(raw any) (register.LinterPlugin, error) {
	values, err := register.DecodeSettings[map[string]json.RawMessage](raw)
	if err != nil {
		return nil, fmt.Errorf("settings must be a mapping, not %v", raw)
	}
	p := new(plugin)
	keys := p.Keys()
	keys["config"] = settings.Key{Field: &p.Config, Want: "the path of a file"}
	delete(keys, "tags")     // golangci-lint loads the packages
	delete(keys, "baseline") // its path would be relative to nothing that a plugin knows
	for _, name := range slices.Sorted(maps.Keys(values)) {
		key, ok := keys[name]
		if !ok {
			return nil, settings.Unknown(name, keys)
		}
		if json.Unmarshal(values[name], key.Field) != nil {
			return nil, fmt.Errorf("setting %q: want %s, not %s", name, key.Want, bytes.Trim(values[name], `"`))
		}
	}
	return p, nil
}

func (p *plugin) BuildAnalyzers() ([]*analysis.Analyzer, error) {
	dir, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	given := settings.Given(*p)
	given.Config = settings.Locate(given.Config, dir)
	finder := settings.NewFinder(given)
	if _, err := finder.For(dir); err != nil {
		return nil, err
	}
	passes := host.Passes(finder, func(_ string, d *analysis.Diagnostic) {
		// Each would become an issue of its own, out of reach of the finding's //nolint.
		d.Related = nil
	})
	// The passes' names are the only part of its cache key that a plugin chooses.
	warnings := host.Warnings(os.Stderr)
	warnings.Name += "_" + settings.Digest(dir, given.Config)
	return append(passes, warnings), nil
}

func (*plugin) GetLoadMode() string { return register.LoadModeTypesInfo }
