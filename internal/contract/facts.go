package contract

import (
	"fmt"
	"go/types"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/conduct"
	"github.com/reconcilelint/reconcilelint/internal/controller/setup"
	"github.com/reconcilelint/reconcilelint/internal/effect"
	"github.com/reconcilelint/reconcilelint/internal/model"
	"github.com/reconcilelint/reconcilelint/internal/summary"
	"github.com/reconcilelint/reconcilelint/internal/trace"
)

// A Summary is what callers know of a function.
type Summary struct {
	Contract *summary.Contract // nil if it has none
	Effects  effect.Set
	Story    conduct.Story
}

func (*Summary) AFact() {}

func (s *Summary) String() string {
	if s.Contract == nil {
		return "no contract"
	}
	return fmt.Sprintf("%d outcomes", len(s.Contract.Outcomes))
}

// constantVar is the fact of a package-level Result or error: its value, or
// none if the package changes it.
type constantVar struct {
	Known bool
	Value summary.Global
}

func (*constantVar) AFact() {}

// wiring is the fact of a function or a variable that helps to set a controller up.
type wiring struct{ setup.Wiring }

func (*wiring) AFact() {}

// usesKubernetes is the fact of a package whose scope is model.Everything.
type usesKubernetes struct{}

func (*usesKubernetes) AFact() {}

// summary returns what is known so far of callee, never nil.
func (c *checker) summary(callee trace.Callee) *Summary {
	if callee.Func == nil || callee.IsAbstract() {
		if c.unnamed[callee] == nil {
			held, _ := c.provided(callee)
			c.unnamed[callee] = &held.Summary
		}
		return c.unnamed[callee]
	}
	s := c.result.Summaries[callee.Func]
	if s == nil {
		s = new(Summary)
		if pkg := callee.Func.Pkg(); pkg != nil && pkg != c.pass.Pkg {
			c.pass.ImportObjectFact(callee.Func, s)
		}
		c.result.Summaries[callee.Func] = s
	}
	return s
}

// HasBody reports whether fn belongs to code whose bodies are read, so that no summary means no effects.
func (c *checker) HasBody(fn *types.Func) bool {
	pkg := fn.Pkg()
	if _, ok := c.analysed[pkg]; !ok && pkg != nil {
		c.analysed[pkg] = c.pass.ImportPackageFact(pkg, new(usesKubernetes))
	}
	return c.analysed[pkg] && needsBody(fn, model.Everything)
}

func (c *checker) exportFacts(funcs []*ssa.Function) {
	for _, fn := range funcs {
		obj, ok := fn.Object().(*types.Func)
		if !ok || !obj.Exported() {
			continue
		}
		fact := *c.summary(trace.CalleeOf(fn))
		if fact.Contract != nil {
			fact.Contract = fact.Contract.ForExport()
		}
		if fact.Contract != nil || !fact.Effects.IsEmpty() || !fact.Story.IsEmpty() {
			c.pass.ExportObjectFact(obj, &fact)
		}
	}
}
