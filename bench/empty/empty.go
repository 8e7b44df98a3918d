// Package empty is a pass that does nothing, but has a fact, so that a host
// runs it on every dependency. It costs what the host costs.
// Importing it registers it as a golangci-lint plugin.
package empty

import (
	"github.com/golangci/plugin-module-register/register"
	"golang.org/x/tools/go/analysis"
)

// Analyzer is the empty pass.
var Analyzer = &analysis.Analyzer{
	Name:      "empty",
	Doc:       "do nothing, with a fact",
	FactTypes: []analysis.Fact{new(fact)},
	Run:       func(*analysis.Pass) (any, error) { return nil, nil },
}

type fact struct{}

func (*fact) AFact() {}

func init() {
	register.Plugin("empty", func(any) (register.LinterPlugin, error) { return plugin{}, nil })
}

type plugin struct{}

func (plugin) BuildAnalyzers() ([]*analysis.Analyzer, error) {
	return []*analysis.Analyzer{Analyzer}, nil
}

func (plugin) GetLoadMode() string { return register.LoadModeTypesInfo }
