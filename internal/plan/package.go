package plan

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/callgraph"
	"github.com/reconcilelint/reconcilelint/internal/domain"
	"github.com/reconcilelint/reconcilelint/internal/effect"
	"github.com/reconcilelint/reconcilelint/internal/model"
	"github.com/reconcilelint/reconcilelint/internal/summary"
	"github.com/reconcilelint/reconcilelint/internal/trace"
)

// An Env is what the walks over one package need from outside their functions.
type Env struct {
	Fset     *token.FileSet
	Pkg      *types.Package
	Module   string
	Calls    *callgraph.Resolver
	Effects  effect.Finder
	Contract func(trace.Callee) *summary.Contract // nil if there is none
	Global   func(*types.Var) *summary.Global     // nil if its value is not known
	Carriers domain.Carriers
	// Conversion returns what the values of a carrier become, and false if only its fields tell.
	Conversion func(types.Type) (summary.Conversion, bool)
}

// A Package walks the functions of one package. It is not safe for concurrent use.
type Package struct {
	Env
	*domain.Types
	Entries  map[trace.Callee]Entry
	closures map[*ssa.Function]*closure
}

// NewPackage returns a Package that draws on env.
func NewPackage(env Env) *Package {
	return &Package{
		Env:      env,
		Types:    domain.NewTypes(env.Carriers),
		closures: make(map[*ssa.Function]*closure),
	}
}

// matters reports whether a walk of fn can tell anything.
func (pkg *Package) matters(fn *ssa.Function) bool {
	s := pkg.Shape(fn.Signature)
	if s.Outputs.IsCore() || s.Inputs.IsCore() {
		return true
	}
	matters, returns := false, false
	trace.Instructions(fn, func(instr ssa.Instruction) {
		switch instr := instr.(type) {
		case *ssa.Return:
			returns = returns || instr.Parent() == fn
		case *ssa.Alloc:
			matters = matters || pkg.Layout(trace.Pointee(instr)).HoldsResult()
		case ssa.CallInstruction:
			matters = matters || pkg.callMatters(instr)
		}
	})
	return matters || !returns
}

func (pkg *Package) callMatters(instr ssa.CallInstruction) bool {
	call := instr.Common()
	switch role := pkg.Effects.Known.API(call).Role; {
	case role.CallsAPI(), role == model.Exit, role == model.QueueGet, role == model.QueueNumRequeues:
		return true
	case role != model.Unknown:
		return false
	case pkg.Layout(call.Signature().Results()).HoldsResult(), isStep(call):
		return true
	}
	return slices.ContainsFunc(pkg.Calls.Call(call).Funcs, func(callee trace.Callee) bool {
		c := pkg.Contract(callee)
		return c != nil && len(c.Outcomes) == 0 || len(pkg.Effects.Callee(callee).Accesses) > 0
	})
}

// NameOf names callee as code in the package from would.
func NameOf(callee trace.Callee, from *types.Package) string {
	if callee.Func != nil {
		return model.FuncName(callee.Func, from)
	}
	if obj := trace.Declaration(callee.Literal); obj != nil {
		return "a function in " + model.FuncName(obj, from)
	}
	return "a function literal"
}
