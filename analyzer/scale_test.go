package analyzer_test

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/checker"
	"golang.org/x/tools/go/packages"

	"github.com/reconcilelint/reconcilelint/analyzer"
	"github.com/reconcilelint/reconcilelint/internal/contract"
)

const reconcilePath = "sigs.k8s.io/controller-runtime/pkg/reconcile"

const prelude = `package p

import (
	"errors"
	"` + reconcilePath + `"
)

var (
	cond func() bool
	do   func() error
	_    = errors.Join
	log  interface{ Info(...any) }
)

type reconciler struct{ phase interface{ run() reconcile.Result } }

func wait() (reconcile.Result, error) {
	if cond() {
		return reconcile.Result{RequeueAfter: 1e9}, nil
	}
	return reconcile.Result{}, do()
}
`

// shapes are statements that give one finding each, however often they are repeated.
var shapes = []struct{ name, statement string }{
	{"discarded", "wait()"},
	{"deferred", "defer wait()"},
	{"dynamic", "r.phase.run()"},
	{"scoped", "if res, err := wait(); err != nil { return res, err }"},
	{"overwritten", "res, err = wait()\nif err != nil { return res, err }"},
	{"conditional", "if cond() { res, err = wait()\nlog.Info(res, err) }"},
	{"tested", "if res, _ = wait(); !res.IsZero() { return reconcile.Result{}, nil }"},
	{"paired", "if err = do(); err != nil { return reconcile.Result{Requeue: true}, err }"},
}

func longFunction(statement string, n int) string {
	return prelude + "func (r *reconciler) Long() (res reconcile.Result, err error) {\ndefer func() { log.Info(res, err) }()\n" +
		strings.Repeat(statement+"\n", n) + "return reconcile.Result{}, nil\n}\n"
}

func manyFunctions(n int) string {
	var src strings.Builder
	src.WriteString(prelude)
	for i := range n {
		fmt.Fprintf(&src, "func F%d() (res reconcile.Result, err error) {\n%s\nreturn reconcile.Result{}, nil\n}\n", i, "if res, err := wait(); err != nil { return res, err }")
	}
	return src.String()
}

type imports map[string]*packages.Package

func (m imports) Import(path string) (*types.Package, error) { return m[path].Types, nil }

// typeCheck makes a package of src, so that a benchmark times no loading.
func typeCheck(t testing.TB, src string) *packages.Package {
	fset := token.NewFileSet()
	check := func(path, src string, deps imports) *packages.Package {
		file, err := parser.ParseFile(fset, path+".go", src, parser.ParseComments)
		if err != nil {
			t.Fatal(err)
		}
		info := &types.Info{
			Types: map[ast.Expr]types.TypeAndValue{}, Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{},
			Implicits: map[ast.Node]types.Object{}, Selections: map[*ast.SelectorExpr]*types.Selection{},
			Scopes: map[ast.Node]*types.Scope{}, Instances: map[*ast.Ident]types.Instance{}, FileVersions: map[*ast.File]string{},
		}
		pkg, err := (&types.Config{Importer: deps}).Check(path, fset, []*ast.File{file}, info)
		if err != nil {
			t.Fatal(err)
		}
		return &packages.Package{
			ID: path, Name: pkg.Name(), PkgPath: path, GoFiles: []string{path + ".go"}, CompiledGoFiles: []string{path + ".go"},
			Fset: fset, Syntax: []*ast.File{file}, Types: pkg, TypesInfo: info,
			TypesSizes: types.SizesFor("gc", "amd64"), Imports: deps,
		}
	}
	return check("p", src, imports{"errors": check("errors", "package errors; func Join(...error) error { return nil }", nil), reconcilePath: check(reconcilePath, `package reconcile
		type Result struct { Requeue bool; RequeueAfter int64 }
		func (r *Result) IsZero() bool { return r == nil || *r == Result{} }`, nil)})
}

// analyze runs the default rules on pkg.
func analyze(t testing.TB, pkg *packages.Package) (findings []analysis.Diagnostic, warnings []string) {
	graph, err := checker.Analyze(append(analyzer.Default(), contract.Analyzer), []*packages.Package{pkg}, nil)
	if err != nil {
		t.Fatal(err)
	}
	for action := range graph.All() {
		if action.Err != nil {
			t.Fatal(action.Err)
		}
		findings = append(findings, action.Diagnostics...)
		if result, ok := action.Result.(*contract.Result); ok {
			for _, skip := range result.Unchecked() {
				warnings = append(warnings, skip.Message)
			}
		}
	}
	return findings, warnings
}

func TestLongFunction(t *testing.T) {
	const calls = 2000
	for _, shape := range shapes {
		t.Run(shape.name, func(t *testing.T) {
			t.Parallel()
			findings, warnings := analyze(t, typeCheck(t, longFunction(shape.statement, calls)))
			if len(findings) != calls || len(warnings) > 0 {
				t.Errorf("got %d findings and warnings %q, want %d and none", len(findings), warnings, calls)
			}
		})
	}
}

// Flags that stay live would double the states each, were they not forgotten in time.
func TestManyFlags(t *testing.T) {
	t.Parallel()
	var set, use strings.Builder
	for i := range 40 {
		fmt.Fprintf(&set, "f%d := false\nif cond() { f%[1]d = true }\n", i)
		fmt.Fprintf(&use, "if f%d { log.Info() }\n", i)
	}
	findings, warnings := analyze(t, typeCheck(t, prelude+"func F() {\n"+set.String()+use.String()+"wait()\n}"))
	if len(findings) != 1 || len(warnings) > 0 {
		t.Errorf("got %d findings and warnings %q, want 1 and none", len(findings), warnings)
	}
}

// Where flags are forgotten, one that records the requeue must still rule out the path that drops it.
func TestManyFlagsDecideTheReturn(t *testing.T) {
	t.Parallel()
	var set, all strings.Builder
	for i := range 20 {
		fmt.Fprintf(&set, "f%d := false\nif cond() { f%[1]d = true }\n", i)
		fmt.Fprintf(&all, " && f%d", i)
	}
	for ready, want := range map[string]int{"true": 1, "res.IsZero()": 0} {
		findings, warnings := analyze(t, typeCheck(t, prelude+"func F() reconcile.Result {\nres, _ := wait()\n_ = res\nready := "+ready+"\n"+
			set.String()+"if ready"+all.String()+" { return reconcile.Result{} }\nreturn reconcile.Result{Requeue: true}\n}"))
		if len(findings) != want || len(warnings) > 0 {
			t.Errorf("ready := %s: got %d findings and warnings %q, want %d and none", ready, len(findings), warnings, want)
		}
	}
}

// gathering returns a function that gets n Results and only then looks at them.
// It merely logs the one with the given index.
func gathering(n, lost int) string {
	var get, use strings.Builder
	for i := range n {
		fmt.Fprintf(&get, "r%d, err%[1]d := wait()\n", i)
		if i == lost {
			fmt.Fprintf(&use, "log.Info(r%d, err%[1]d)\n", i)
		} else {
			fmt.Fprintf(&use, "if err%d != nil || !r%[1]d.IsZero() { return r%[1]d, err%[1]d }\n", i)
		}
	}
	return prelude + "func Gather() (reconcile.Result, error) {\n" + get.String() + use.String() + "return reconcile.Result{}, nil\n}\n"
}

func TestManyResults(t *testing.T) {
	t.Parallel()
	const caller = "func Pass() (reconcile.Result, error) { return Gather() }\nfunc Drop() { Gather() }"
	for _, lost := range []int{-1, 0, 12, 23} {
		want := []string{"Result of Gather is discarded, but it can ask for a requeue"}
		if lost >= 0 {
			want = append(want, "requeue from wait is only logged")
		}
		findings, warnings := analyze(t, typeCheck(t, gathering(24, lost)+caller))
		var got []string
		for _, f := range findings {
			got = append(got, f.Message)
		}
		if slices.Sort(got); !slices.Equal(got, want) || len(warnings) > 0 {
			t.Errorf("with Result %d lost: got %q and warnings %q, want %q", lost, got, warnings, want)
		}
	}
}

// So many steps make the walk join their Results, which must not mix up the failed turns with the others.
func TestManySteps(t *testing.T) {
	t.Parallel()
	var steps, table strings.Builder
	for i := range 30 {
		fmt.Fprintf(&steps, "func step%d() (reconcile.Result, error) { return wait() }\n", i)
		fmt.Fprintf(&table, "step%d,", i)
	}
	findings, warnings := analyze(t, typeCheck(t, prelude+steps.String()+`
		func F() (res reconcile.Result, _ error) {
			var errs []error
			for _, step := range []func() (reconcile.Result, error){`+table.String()+`} {
				next, err := step()
				if err != nil { errs = append(errs, err) }
				if len(errs) > 0 { continue }
				if res.IsZero() || !next.IsZero() && next.RequeueAfter < res.RequeueAfter { res = next }
			}
			if len(errs) > 0 { return reconcile.Result{}, errors.Join(errs...) }
			return res, nil
		}`))
	if len(findings) > 0 || len(warnings) > 0 {
		t.Errorf("got findings %v and warnings %q, want none", findings, warnings)
	}
}

func TestManyOutcomes(t *testing.T) {
	t.Parallel()
	var returns strings.Builder
	for i := range 200 {
		fmt.Fprintf(&returns, "if cond() { return %d, reconcile.Result{Requeue: true} }\n", i)
	}
	findings, _ := analyze(t, typeCheck(t, prelude+"type phase int\nfunc next() (phase, reconcile.Result) {\n"+
		returns.String()+"return 0, reconcile.Result{}\n}\nfunc F() { next() }"))
	if len(findings) != 1 {
		t.Errorf("got %d findings, want that of the call of next", len(findings))
	}
}

func TestBudgetCostsOneFunction(t *testing.T) {
	t.Parallel()
	src := prelude + "func Huge() (res reconcile.Result) {\n" + strings.Repeat("defer func() { res, _ = wait() }()\n", 100) + "return\n}\n" +
		"func Other() { Huge(); wait() }"
	findings, warnings := analyze(t, typeCheck(t, src))
	if len(warnings) != 1 || !strings.HasPrefix(warnings[0], "Huge in p is not checked: too many paths") {
		t.Errorf("warnings: %q", warnings)
	}
	if len(findings) != 1 || !strings.HasPrefix(findings[0].Message, "Result of wait") {
		t.Errorf("findings: %v", findings)
	}
}

func benchmark(b *testing.B, name string, source func(n int) string) {
	for _, n := range []int{200, 2000} {
		b.Run(fmt.Sprintf("%s/%d", name, n), func(b *testing.B) {
			pkg := typeCheck(b, source(n))
			b.ReportAllocs()
			for b.Loop() {
				analyze(b, pkg)
			}
		})
	}
}

func BenchmarkLongFunction(b *testing.B) {
	for _, shape := range shapes {
		benchmark(b, shape.name, func(n int) string { return longFunction(shape.statement, n) })
	}
}

func BenchmarkManyFunctions(b *testing.B) { benchmark(b, "scoped", manyFunctions) }

func BenchmarkManyResults(b *testing.B) {
	for _, n := range []int{14, 28, 56, 112} {
		b.Run(strconv.Itoa(n), func(b *testing.B) {
			pkg := typeCheck(b, gathering(n, -1))
			for b.Loop() {
				analyze(b, pkg)
			}
		})
	}
}
