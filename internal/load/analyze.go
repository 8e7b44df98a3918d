package load

import (
	"fmt"
	"os"
	"slices"

	"golang.org/x/tools/go/analysis"
)

// An output is what analyzing a package yields. Both parts are gob-encoded.
type output struct {
	Value []byte // from collect; nil if no analyzer ran
	Facts []byte
}

// analyzersFor returns the analyzers to run on n, each after those that it requires.
func (l *loader) analyzersFor(n *node) []*analysis.Analyzer {
	all := withRequirements(l.cfg.Analyzers)
	if n.root || l.cfg.Dependencies {
		return all
	}
	return withRequirements(slices.DeleteFunc(all, func(a *analysis.Analyzer) bool { return len(a.FactTypes) == 0 }))
}

func withRequirements(analyzers []*analysis.Analyzer) []*analysis.Analyzer {
	var order []*analysis.Analyzer
	var visit func([]*analysis.Analyzer)
	visit = func(analyzers []*analysis.Analyzer) {
		for _, a := range analyzers {
			if !slices.Contains(order, a) {
				visit(a.Requires)
				order = append(order, a)
			}
		}
	}
	visit(analyzers)
	return order
}

// analyze runs the analyzers on n and sets its output.
func (l *loader) analyze(n *node, u *unit) error {
	analyzers := l.analyzersFor(n)
	if len(analyzers) == 0 {
		return nil
	}
	mod := new(analysis.Module)
	if n.Module != nil {
		mod = &analysis.Module{Path: n.Module.Path, Version: n.Module.Version, GoVersion: n.goVersion()}
	}
	facts := newPassFacts(l, u.pkg)
	results := make(map[*analysis.Analyzer]any)
	for _, a := range analyzers {
		pass := &analysis.Pass{
			Analyzer:   a,
			Fset:       l.fset,
			Files:      u.files,
			Pkg:        u.pkg,
			TypesInfo:  u.info,
			TypesSizes: u.sizes,
			Module:     mod,
			ResultOf:   make(map[*analysis.Analyzer]any),
			Report:     func(analysis.Diagnostic) {},
			ReadFile: func(name string) ([]byte, error) {
				src, err := os.ReadFile(name)
				n.verify(name, src)
				return src, err
			},
			ImportObjectFact:  facts.importObject,
			ExportObjectFact:  facts.exportObject,
			ImportPackageFact: facts.importPackage,
			ExportPackageFact: facts.exportPackage,
		}
		for _, req := range a.Requires {
			pass.ResultOf[req] = results[req]
		}
		err := protect(func() (err error) {
			results[a], err = a.Run(pass)
			return err
		})
		if err != nil {
			return fmt.Errorf("%s: %w", a.Name, err)
		}
	}

	var out output
	var err error
	if out.Facts, err = facts.shared.encode(); err != nil {
		return fmt.Errorf("encoding facts: %w", err)
	}
	l.callback(func() { out.Value, err = l.collect(results) })
	if err != nil {
		return fmt.Errorf("encoding results: %w", err)
	}
	n.output = out
	return nil
}
