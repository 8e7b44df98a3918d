package contract

import (
	"bytes"
	"encoding/gob"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/reconcilelint/reconcilelint/internal/model"
	"github.com/reconcilelint/reconcilelint/internal/summary"
)

type importer map[string]*types.Package

func (m importer) Import(path string) (*types.Package, error) { return m[path], nil }

// newPass type-checks src against a Result that is vendored and has only the fields of v0.6.
func newPass(t *testing.T, src string) *analysis.Pass {
	pass := &analysis.Pass{
		Fset:              token.NewFileSet(),
		ImportObjectFact:  func(types.Object, analysis.Fact) bool { return false },
		ImportPackageFact: func(*types.Package, analysis.Fact) bool { return false },
		ExportObjectFact:  func(types.Object, analysis.Fact) {},
	}
	check := func(path, src string, deps importer) *types.Package {
		file, err := parser.ParseFile(pass.Fset, path+".go", src, 0)
		if err != nil {
			t.Fatal(err)
		}
		pass.Files, pass.TypesInfo = []*ast.File{file}, &types.Info{
			Types: map[ast.Expr]types.TypeAndValue{}, Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{},
			Implicits: map[ast.Node]types.Object{}, Selections: map[*ast.SelectorExpr]*types.Selection{},
		}
		if pass.Pkg, err = (&types.Config{Importer: deps}).Check(path, pass.Fset, pass.Files, pass.TypesInfo); err != nil {
			t.Fatal(err)
		}
		return pass.Pkg
	}
	check("p", "package p; import \"reconcile\"; var cond func() bool\n"+src, importer{
		"reconcile": check("p/vendor/sigs.k8s.io/controller-runtime/pkg/reconcile",
			"package reconcile; type Result struct { Requeue bool; RequeueAfter int64 }", nil),
	})
	return pass
}

func TestPanicCostsOneFunction(t *testing.T) {
	pass := newPass(t, `
		var trap error
		func wait() reconcile.Result { return reconcile.Result{Requeue: true} }
		func broken() (reconcile.Result, error) { wait(); return wait(), trap }
		func sound() { broken(); wait() }`)
	result := new(Result)
	c := newChecker(pass, result)
	c.pkg.Global = func(v *types.Var) *summary.Global {
		if v.Name() == "trap" {
			panic("boom")
		}
		return nil
	}
	c.check(model.Everything)

	if want := "broken in p is not checked: internal error: boom"; len(result.Unchecked()) != 1 || result.Unchecked()[0].Message != want {
		t.Errorf("warnings: %v, want %q", result.Unchecked(), want)
	}
	if len(result.Requeue.Drops) != 1 || result.Requeue.Drops[0].Callee != "wait" || pass.Fset.Position(result.Requeue.Drops[0].Pos).Line != 6 {
		t.Errorf("drops: %+v, want only that of wait in sound", result.Requeue.Drops)
	}
}

// Drivers keep the facts of every dependency, so one must not grow with its function.
func TestFactsStaySmall(t *testing.T) {
	pass := newPass(t, "func Many() reconcile.Result {\n"+
		strings.Repeat("if cond() { return reconcile.Result{Requeue: true} }\n", 1000)+"return reconcile.Result{} }")
	var encoded bytes.Buffer
	pass.ExportObjectFact = func(_ types.Object, fact analysis.Fact) {
		if err := gob.NewEncoder(&encoded).Encode(fact); err != nil {
			t.Error(err)
		}
	}
	newChecker(pass, new(Result)).check(model.Everything)
	if size := encoded.Len(); size == 0 || size > 4096 {
		t.Errorf("the fact takes %d bytes, want 1 to 4096", size)
	}
}
