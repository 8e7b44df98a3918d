package ssatest

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"strings"
	"testing"

	"golang.org/x/tools/go/ssa"
	"golang.org/x/tools/txtar"
)

// Build returns the SSA of the last package of a txtar archive, in which each
// file is a package and is named by its path. A package imports only those before it.
func Build(t testing.TB, archive string) *ssa.Package {
	t.Helper()
	prog := ssa.NewProgram(token.NewFileSet(), ssa.NaiveForm|ssa.BareInits)
	var last *ssa.Package
	for _, f := range txtar.Parse([]byte(archive)).Files {
		file, err := parser.ParseFile(prog.Fset, f.Name+".go", f.Data, parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		info := &types.Info{
			Types: map[ast.Expr]types.TypeAndValue{}, Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{},
			Implicits: map[ast.Node]types.Object{}, Selections: map[*ast.SelectorExpr]*types.Selection{},
			Instances: map[*ast.Ident]types.Instance{}, FileVersions: map[*ast.File]string{},
		}
		pkg, err := (&types.Config{Importer: importer{prog}}).Check(f.Name, prog.Fset, []*ast.File{file}, info)
		if err != nil {
			t.Fatal(err)
		}
		last = prog.CreatePackage(pkg, []*ast.File{file}, info, true)
	}
	prog.Build()
	return last
}

type importer struct{ prog *ssa.Program }

func (i importer) Import(path string) (*types.Package, error) {
	if pkg := i.prog.ImportedPackage(path); pkg != nil {
		return pkg.Pkg, nil
	}
	return nil, fmt.Errorf("no package %s", path)
}

// Probes returns the argument of each call of a function named probe in fn and its closures.
func Probes(fn *ssa.Function) []ssa.Value {
	var args []ssa.Value
	for _, block := range fn.Blocks {
		for _, instr := range block.Instrs {
			if call, ok := instr.(*ssa.Call); ok && strings.HasPrefix(call.Call.Value.Name(), "probe") {
				args = append(args, call.Call.Args[0])
			}
		}
	}
	for _, anon := range fn.AnonFuncs {
		args = append(args, Probes(anon)...)
	}
	return args
}
