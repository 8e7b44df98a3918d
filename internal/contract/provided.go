package contract

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/callgraph"
	"github.com/reconcilelint/reconcilelint/internal/effect"
	"github.com/reconcilelint/reconcilelint/internal/model"
	"github.com/reconcilelint/reconcilelint/internal/summary"
	"github.com/reconcilelint/reconcilelint/internal/trace"
)

// provided is the fact of an interface's method, of a variable that holds a
// function, and of a function that returns some: what the package puts there.
type provided struct {
	ByResult map[int]merged
	Types    map[int][]string // the names of those that a constructor returns in an interface
}

func (*provided) AFact() {}

// merged sums up several functions as one.
type merged struct {
	Summary
	Open bool // there may be others; the contract then shows only whether one can fail
}

// provided returns what a dependency has put behind callee.
func (c *checker) provided(callee trace.Callee) (merged, bool) {
	by := callee.Held.By
	if callee.Func != nil {
		by = callee.Func
	}
	var fact provided
	if by != nil && by.Pkg() != nil && by.Pkg() != c.pass.Pkg {
		c.pass.ImportObjectFact(by, &fact)
	}
	m, ok := fact.ByResult[callee.Held.Result]
	// What a generic function returns has other leaves once it is instantiated.
	if fn, isFunc := callee.Held.By.(*types.Func); isFunc && (fn.Signature().TypeParams() != nil || fn.Signature().RecvTypeParams() != nil) {
		m.Contract, m.Open = nil, true
	}
	return m, ok
}

// Provides implements callgraph.Dependencies.
func (c *checker) Provides(callee trace.Callee) (some, all bool) {
	m, ok := c.provided(callee)
	return ok, ok && !m.Open
}

// Makes implements callgraph.Dependencies.
func (c *checker) Makes(fn *types.Func, i int) []*types.TypeName {
	var fact provided
	// Under some drivers only a direct import has all its types.
	if slices.Contains(c.imports, fn.Pkg()) {
		c.pass.ImportObjectFact(fn, &fact)
	}
	var made []*types.TypeName
	for _, name := range fact.Types[i] {
		if obj, ok := fn.Pkg().Scope().Lookup(name).(*types.TypeName); ok {
			made = append(made, obj)
		}
	}
	return made
}

func (c *checker) exportProvided(funcs []*ssa.Function) {
	for _, fn := range funcs {
		if obj, ok := fn.Object().(*types.Func); ok && obj.Exported() {
			c.exportHeld(obj, slices.Collect(obj.Signature().Results().Variables()))
		}
	}
	scope := c.pass.Pkg.Scope()
	for _, name := range scope.Names() {
		switch obj := scope.Lookup(name).(type) {
		case *types.Var:
			if obj.Exported() {
				c.exportHeld(obj, []*types.Var{obj})
			}
		case *types.TypeName:
			if iface, ok := obj.Type().Underlying().(*types.Interface); ok && !obj.IsAlias() {
				c.exportImplementations(obj.Type(), iface)
			}
		}
	}
}

// exportHeld exports the functions that obj returns as, or holds in, each of vars.
func (c *checker) exportHeld(obj types.Object, vars []*types.Var) {
	fact := provided{make(map[int]merged), make(map[int][]string)}
	for i, v := range vars {
		if sig, ok := v.Type().Underlying().(*types.Signature); ok {
			if m, ok := c.merge(c.pkg.Calls.Held(trace.Held{By: obj, Result: i, Sig: sig}), sig); ok {
				fact.ByResult[i] = m
			}
		} else if fn, ok := obj.(*types.Func); ok && types.IsInterface(v.Type()) && !model.IsError(v.Type()) {
			for _, made := range c.pkg.Calls.Made(fn, i) {
				fact.Types[i] = append(fact.Types[i], made.Name())
			}
		}
	}
	if len(fact.ByResult)+len(fact.Types) > 0 {
		c.pass.ExportObjectFact(obj, &fact)
	}
}

func (c *checker) exportImplementations(t types.Type, iface *types.Interface) {
	for method := range iface.ExplicitMethods() {
		if !method.Exported() || method.Pkg() != c.pass.Pkg {
			continue
		}
		if c.pkg.Layout(t).IsTagged() {
			if contract := c.summary(trace.Callee{Func: method}).Contract; contract != nil {
				c.pass.ExportObjectFact(method, &provided{ByResult: map[int]merged{0: {Summary: Summary{Contract: contract.ForExport()}}}})
			}
			continue
		}
		targets := c.pkg.Calls.Implementations(t, method)
		targets.Open = true // an importer may add its own
		if m, ok := c.merge(targets, method.Signature()); ok {
			c.pass.ExportObjectFact(method, &provided{ByResult: map[int]merged{0: m}})
		}
	}
}

// merge sums up targets as one function with signature sig, and reports whether that says anything.
func (c *checker) merge(targets callgraph.Targets, sig *types.Signature) (merged, bool) {
	m, shape := merged{Open: targets.Open}, c.pkg.Shape(sig)
	var all summary.Contract
	var effects []effect.Set
	for _, callee := range targets.Funcs {
		s, bound := *c.summary(callee), callee.Signature().Recv() != nil && sig.Recv() == nil
		if bound {
			s.Effects = s.Effects.WithoutReceiver()
		}
		effects = append(effects, s.Effects)
		m.Story.Include(&s.Story)
		own := c.pkg.Shape(callee.Signature())
		if s.Contract == nil || own.Err != shape.Err {
			m.Open = true
			continue
		}
		callsBack := slices.ContainsFunc(s.Contract.Outcomes, func(o summary.Outcome) bool { return o.Callback.Param > 0 })
		m.Open = m.Open || len(own.Inputs) != len(shape.Inputs) || len(own.Outputs) != len(shape.Outputs) || bound && callsBack
		all.Outcomes, all.Keeps = append(all.Outcomes, s.Contract.Outcomes...), append(all.Keeps, s.Contract.Keeps...)
	}
	if !m.Open {
		m.Contract = summary.New(shape, all.Outcomes, all.Keeps).ForExport()
	} else if failure := all.APIFailure(shape); failure != nil {
		m.Contract = &summary.Contract{Outcomes: []summary.Outcome{{Outputs: failure.Outputs}}}
	}
	m.Effects = effect.Union(effects)
	return m, m.Contract != nil || !m.Effects.IsEmpty() || !m.Story.IsEmpty()
}
