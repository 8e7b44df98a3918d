package plugin

import (
	"reflect"
	"strings"
	"testing"

	"github.com/golangci/plugin-module-register/register"
	"golang.org/x/tools/go/analysis"

	"github.com/reconcilelint/reconcilelint/internal/settings"
)

type mapping = map[string]any

// build does what golangci-lint does with a plugin.
func build(t *testing.T, raw any) (register.LinterPlugin, error) {
	construct, err := register.GetPlugin("reconcilelint")
	if err != nil {
		t.Fatal(err)
	}
	p, err := construct(raw)
	if err != nil {
		return nil, err
	}
	passes, err := p.BuildAnalyzers()
	if err != nil {
		return nil, err
	}
	return p, analysis.Validate(passes)
}

func TestSettings(t *testing.T) {
	for _, test := range []struct {
		raw  any
		want plugin
	}{
		{nil, plugin{}},
		{mapping{"enable": nil}, plugin{}},
		{
			mapping{"enable": []any{"retrycap"}, "disable": []any{"lostrequeue"}, "strict": true, "tests": true, "exclude": "^hack/"},
			plugin{Values: settings.Values{Enable: &[]string{"retrycap"}, Disable: &[]string{"lostrequeue"}, Strict: new(true), Tests: new(true), Exclude: new("^hack/")}},
		},
	} {
		if got, err := build(t, test.raw); err != nil || !reflect.DeepEqual(got, &test.want) {
			t.Errorf("%v: got %+v, %v; want %+v", test.raw, got, err, test.want)
		}
	}
}

func TestBadSettings(t *testing.T) {
	for _, test := range []struct {
		raw  any
		want string
	}{
		{mapping{"stirct": true}, `unknown setting "stirct"; the settings are config, disable, enable, exclude, min-impact, strict, tests`},
		{mapping{"nolint": true}, `unknown setting "nolint"`},
		{mapping{"enable": "retrycap"}, `setting "enable": want a list of rules, not retrycap`},
		{mapping{"enable": []any{"lostrequeu"}}, "requeuewitherror"},
		{mapping{"exclude": "("}, "missing closing )"},
		{mapping{"config": "missing.yaml"}, "no such settings file"},
		{[]any{"strict"}, "must be a mapping"},
	} {
		if _, err := build(t, test.raw); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%v: error = %v, want %q", test.raw, err, test.want)
		}
	}
}
