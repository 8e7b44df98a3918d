package load

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"sync"

	"golang.org/x/tools/go/analysis"
)

// An output is what analyzing a package yields. Both parts are gob-encoded.
type output struct {
	Value []byte // from collect
	Facts []byte

	once    sync.Once
	decoded factSet
	err     error
}

func (o *output) facts(analyzers []*analysis.Analyzer) (factSet, error) {
	if o == nil {
		return nil, nil
	}
	o.once.Do(func() { o.decoded, o.err = decodeFacts(o.Facts, analyzers) })
	return o.decoded, o.err
}

// analyzersFor returns the analyzers to run on n, each after those that it requires.
func (s *snapshot) analyzersFor(n *node) []*analysis.Analyzer {
	all := withRequirements(s.cfg.Analyzers)
	if n.root {
		return all
	}
	return withRequirements(slices.DeleteFunc(all, func(a *analysis.Analyzer) bool {
		return len(a.FactTypes) == 0 && !slices.Contains(s.cfg.Everywhere, a)
	}))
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
func (s *snapshot) analyze(ctx context.Context, n *node, u *unit) error {
	analyzers := s.analyzersFor(n)
	if len(analyzers) == 0 {
		return nil
	}
	mod := new(analysis.Module)
	if n.Module != nil {
		mod = &analysis.Module{Path: n.Module.Path, Version: n.Module.Version, GoVersion: n.goVersion()}
	}
	facts := newPassFacts(s, u.pkg)
	results := make(map[*analysis.Analyzer]any)
	for _, a := range analyzers {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		pass := &analysis.Pass{
			Analyzer:   a,
			Fset:       s.fset,
			Files:      u.files,
			Pkg:        u.pkg,
			TypesInfo:  u.info,
			TypesSizes: u.sizes,
			Module:     mod,
			ResultOf:   make(map[*analysis.Analyzer]any),
			Report:     func(analysis.Diagnostic) {},
			ReadFile: func(name string) ([]byte, error) {
				src, err := s.read(name, new(bytes.Buffer))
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

	out := new(output)
	var err error
	if out.Facts, err = facts.shared.encode(); err != nil {
		return fmt.Errorf("encoding facts: %w", err)
	}
	err = context.Canceled // unless the client is still there
	s.callback(func() { out.Value, err = s.collect(results) })
	if err != nil {
		return fmt.Errorf("encoding results: %w", err)
	}
	n.output = out
	return nil
}
