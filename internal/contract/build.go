package contract

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/model"
)

// build returns the SSA of the functions that can matter, closures included, in source order.
func build(pass *analysis.Pass, scope model.Scope) []*ssa.Function {
	// The builder has no way to skip a function but to be shown it without a body.
	var files []*ast.File
	var wanted []*types.Func
	for _, file := range pass.Files {
		pruned := *file
		pruned.Decls = slices.Clone(file.Decls)
		for i, decl := range file.Decls {
			decl, ok := decl.(*ast.FuncDecl)
			if !ok || decl.Body == nil {
				continue
			}
			if obj, ok := pass.TypesInfo.Defs[decl.Name].(*types.Func); ok && needsBody(obj, scope) {
				wanted = append(wanted, obj)
			} else {
				bare := *decl
				bare.Body = nil
				pruned.Decls[i] = &bare
			}
		}
		files = append(files, &pruned)
	}
	info := *pass.TypesInfo
	info.InitOrder = slices.DeleteFunc(slices.Clone(info.InitOrder), func(init *types.Initializer) bool {
		return scope != model.Everything || !holdsCode(pass, init)
	})
	if len(wanted) == 0 && len(info.InitOrder) == 0 {
		return nil
	}

	prog := ssa.NewProgram(pass.Fset, ssa.NaiveForm|ssa.BareInits)
	for imported := range linkedImports(pass) {
		prog.CreatePackage(imported, nil, nil, true)
	}
	pkg := prog.CreatePackage(pass.Pkg, files, &info, false)
	pkg.Build()

	var funcs []*ssa.Function
	var add func(fn *ssa.Function)
	add = func(fn *ssa.Function) {
		funcs = append(funcs, fn)
		for _, anon := range fn.AnonFuncs {
			add(anon)
		}
	}
	for _, obj := range wanted {
		add(prog.FuncValue(obj))
	}
	add(pkg.Func("init"))
	return funcs
}

// linkedImports returns the packages whose functions or variables the code names.
// The builder needs no other, and creating the large API packages is costly.
func linkedImports(pass *analysis.Pass) map[*types.Package]bool {
	linked := make(map[*types.Package]bool)
	for _, obj := range pass.TypesInfo.Uses {
		switch obj.(type) {
		case *types.Func, *types.Var:
			if pkg := obj.Pkg(); pkg != nil && pkg != pass.Pkg && obj.Parent() == pkg.Scope() {
				linked[pkg] = true
			}
		}
	}
	return linked
}

func needsBody(fn *types.Func, scope model.Scope) bool {
	sig := fn.Signature()
	if scope == model.Everything {
		// Generated copy methods are most of the code of an API package.
		return fn.Name() != "_" && (sig.Recv() == nil || !strings.HasPrefix(fn.Name(), "DeepCopy"))
	}
	isError := func(v *types.Var) bool { return model.IsError(v.Type()) }
	return fn.Name() != "_" && (sig.Results().Len() == 1 && isError(sig.Results().At(0)) ||
		slices.ContainsFunc(slices.Collect(sig.Params().Variables()), isError))
}

// holdsCode reports whether a package-level initialiser has a function literal,
// or puts a function or an implementation where a dynamic call may find it.
func holdsCode(pass *analysis.Pass, init *types.Initializer) bool {
	// Only some hosts see the mocks in test files.
	inTest := strings.HasSuffix(pass.Fset.File(init.Rhs.Pos()).Name(), "_test.go")
	if t := init.Lhs[0].Type(); !inTest && !model.IsError(t) && isCallable(t, pass.Pkg, 4) {
		return true
	}
	for n := range ast.Preorder(init.Rhs) {
		if _, ok := n.(*ast.FuncLit); ok {
			return true
		}
	}
	return model.IsReconcileFunc(pass.TypesInfo.TypeOf(init.Rhs))
}

// isCallable reports whether t is a function or an interface with methods,
// or has one within depth tables, pointers and structs of pkg.
func isCallable(t types.Type, pkg *types.Package, depth int) bool {
	if part := model.PartOf(t); part != model.NoPart && part != model.ObjectPart {
		return true
	}
	switch u := t.Underlying().(type) {
	case *types.Signature:
		return true
	case *types.Interface:
		return !u.Empty()
	case interface{ Elem() types.Type }:
		return depth > 0 && isCallable(u.Elem(), pkg, depth-1)
	case *types.Struct:
		return depth > 0 && slices.ContainsFunc(slices.Collect(u.Fields()), func(field *types.Var) bool {
			return field.Pkg() == pkg && isCallable(field.Type(), pkg, depth-1)
		})
	}
	return false
}
