package contract

import (
	"fmt"
	"go/types"
	"reflect"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/callgraph"
	"github.com/reconcilelint/reconcilelint/internal/carrier"
	"github.com/reconcilelint/reconcilelint/internal/check"
	"github.com/reconcilelint/reconcilelint/internal/check/requeue"
	"github.com/reconcilelint/reconcilelint/internal/conduct"
	"github.com/reconcilelint/reconcilelint/internal/controller"
	"github.com/reconcilelint/reconcilelint/internal/controller/fault"
	"github.com/reconcilelint/reconcilelint/internal/effect"
	"github.com/reconcilelint/reconcilelint/internal/finding"
	"github.com/reconcilelint/reconcilelint/internal/model"
	"github.com/reconcilelint/reconcilelint/internal/plan"
	"github.com/reconcilelint/reconcilelint/internal/summary"
	"github.com/reconcilelint/reconcilelint/internal/trace"
)

// Analyzer does not require buildssa, since drivers would then build SSA for every dependency.
var Analyzer = &analysis.Analyzer{
	Name:       "reconcilecontract",
	Doc:        "work out the Results and errors that each function can return",
	Run:        run,
	FactTypes:  []analysis.Fact{new(Summary), new(provided), new(constantVar), new(wiring), new(carried), new(usesKubernetes)},
	ResultType: reflect.TypeFor[*Result](),
}

// A Result is what the rules know of a package.
type Result struct {
	check.Faults
	// IgnoredPairs are those of Requeue.Pairs whose requeue no caller rescues.
	IgnoredPairs []requeue.IgnoredPair
	Controllers  fault.Faults
	View         *controller.View // nil unless the package is Relevant
	// Secondary returns the functions, by ID, that run only while another error is being returned.
	Secondary func() map[string]bool

	// Relevant says that the package is built on controller-runtime or client-go.
	Relevant bool
	// Skipped names the functions that could not be analysed, or only in part.
	Skipped []finding.Skip

	// Summaries holds the package's functions and those that they call.
	Summaries map[*types.Func]*Summary

	checker *checker
}

// Unchecked returns those of r.Skipped that were not analysed at all.
func (r *Result) Unchecked() []finding.Skip {
	return slices.DeleteFunc(slices.Clone(r.Skipped), func(s finding.Skip) bool { return s.Partial })
}

// A checker holds the state of the pass on one package.
type checker struct {
	pass     *analysis.Pass
	pkg      *plan.Package
	imports  []*types.Package // the direct ones
	stories  *conduct.Reader
	funcs    []*ssa.Function
	unnamed  map[trace.Callee]*Summary // of literals, and of what dependencies hold
	walked   map[*ssa.Function]walked
	groups   map[trace.Callee]*ssa.Function // the same for functions that call each other
	globals  map[*types.Var]*summary.Global
	own      carrier.Set
	carriers map[*types.TypeName]*carried // nil for a type that is none
	analysed map[*types.Package]bool
	result   *Result
}

func run(pass *analysis.Pass) (any, error) {
	scope := scopeOf(pass)
	result := &Result{Relevant: scope == model.Everything}
	if scope == model.Declarations {
		return result, nil
	}
	if result.Relevant {
		pass.ExportPackageFact(new(usesKubernetes))
	}
	err := guard(func() error {
		newChecker(pass, result).check(scope)
		return nil
	})
	if err != nil {
		skip := finding.Skip{Message: fmt.Sprintf("package %s is not checked: %v", pass.Pkg.Path(), err), Package: pass.Pkg.Path()}
		return &Result{Skipped: []finding.Skip{skip}}, nil
	}
	return result, nil
}

func newChecker(pass *analysis.Pass, result *Result) *checker {
	result.Summaries = make(map[*types.Func]*Summary)
	c := &checker{
		pass:     pass,
		imports:  directImports(pass),
		unnamed:  make(map[trace.Callee]*Summary),
		walked:   make(map[*ssa.Function]walked),
		groups:   make(map[trace.Callee]*ssa.Function),
		globals:  make(map[*types.Var]*summary.Global),
		carriers: make(map[*types.TypeName]*carried),
		analysed: map[*types.Package]bool{pass.Pkg: true},
		result:   result,
	}
	c.pkg = plan.NewPackage(plan.Env{
		Fset:       pass.Fset,
		Pkg:        pass.Pkg,
		Module:     moduleOf(pass).Path,
		Contract:   func(callee trace.Callee) *summary.Contract { return c.summary(callee).Contract },
		Global:     c.global,
		Carriers:   c,
		Conversion: c.conversion,
		Effects: effect.Finder{
			Known:   make(trace.Known),
			Aliases: make(trace.Aliases),
			HasBody: c.HasBody,
			Sources: func(v ssa.Value) []ssa.Value {
				sources, _ := c.pkg.Calls.Sources(v)
				return sources
			},
			Functions: func(v ssa.Value) []trace.Callee { return c.pkg.Calls.Func(v).Funcs },
			Callees: func(call *ssa.CallCommon) ([]trace.Callee, bool) {
				targets := c.pkg.Calls.Call(call)
				return targets.Funcs, !targets.Open
			},
			Callee: func(callee trace.Callee) effect.Set { return c.summary(callee).Effects },
		},
	})
	result.checker = c
	c.stories = conduct.NewReader(c.pkg, func(callee trace.Callee) *conduct.Story { return &c.summary(callee).Story })
	return c
}

func (c *checker) check(scope model.Scope) {
	funcs := build(c.pass, scope)
	c.funcs = funcs
	if scope == model.Everything {
		c.findCarriers()
		c.pkg.Calls = callgraph.New(c.pass.Pkg, funcs, c)
		c.pkg.FindEntries(funcs)
	} else {
		c.pkg.Calls = callgraph.New(c.pass.Pkg, nil, c)
	}
	c.findGlobals()
	order := newOrder(funcs, c.pkg.Calls)
	c.solveAll(order.next(slices.DeleteFunc(slices.Clone(funcs), func(fn *ssa.Function) bool { return !c.definesCarrier(trace.CalleeOf(fn).Func) })))
	c.publishCarriers()
	c.solveAll(order.next(funcs))
	c.gather(funcs)
	r := c.result
	r.IgnoredPairs = r.Requeue.IgnoredPairs(c.pkg, funcs, func(from *ssa.Function, to trace.Callee) bool {
		return c.groups[trace.CalleeOf(from)] == c.groups[to]
	})
	if r.Relevant {
		c.findControllers()
	}
	c.exportFacts(funcs)
	c.exportProvided(funcs)
}

func scopeOf(pass *analysis.Pass) model.Scope {
	module := moduleOf(pass)
	p := model.Package{Path: pass.Pkg.Path(), Module: module.Path, Version: module.Version}
	for _, imported := range directImports(pass) {
		p.Imports = append(p.Imports, imported.Path())
		p.ImportsEverything = p.ImportsEverything || pass.ImportPackageFact(imported, new(usesKubernetes))
	}
	return model.ScopeOf(p)
}

// directImports reads the imports from the syntax, since what Pkg.Imports holds depends on the driver.
func directImports(pass *analysis.Pass) []*types.Package {
	var imports []*types.Package
	seen := make(map[*types.Package]bool)
	for _, file := range pass.Files {
		for _, spec := range file.Imports {
			if name := pass.TypesInfo.PkgNameOf(spec); name != nil && !seen[name.Imported()] {
				seen[name.Imported()] = true
				imports = append(imports, name.Imported())
			}
		}
	}
	return imports
}

func moduleOf(pass *analysis.Pass) analysis.Module {
	if pass.Module == nil {
		return analysis.Module{}
	}
	return *pass.Module
}
