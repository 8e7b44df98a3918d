package plugin

import (
	"reflect"
	"strings"
	"testing"

	"github.com/golangci/plugin-module-register/register"
	"golang.org/x/tools/go/analysis"
)

type settings = map[string]any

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
		{settings{"enable": nil}, plugin{}},
		{
			settings{"enable": []any{"retrycap"}, "disable": []any{"lostrequeue"}, "strict": true, "tests": true, "exclude": "^hack/"},
			plugin{Enable: []string{"retrycap"}, Disable: []string{"lostrequeue"}, Strict: true, Tests: true, Exclude: "^hack/"},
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
		{settings{"stirct": true}, `unknown setting "stirct"; the settings are disable, enable, exclude, min-impact, strict, tests`},
		{settings{"nolint": true}, `unknown setting "nolint"`},
		{settings{"enable": "retrycap"}, `setting "enable": want a list of rules, not retrycap`},
		{settings{"enable": []any{"lostrequeu"}}, "requeuewitherror"},
		{settings{"exclude": "("}, "missing closing )"},
		{[]any{"strict"}, "must be a mapping"},
	} {
		if _, err := build(t, test.raw); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%v: error = %v, want %q", test.raw, err, test.want)
		}
	}
}
