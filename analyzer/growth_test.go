package analyzer_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis/checker"
	"golang.org/x/tools/go/packages"

	"github.com/reconcilelint/reconcilelint/analyzer"
)

const operatorPrelude = `package p

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

var (
	c    client.Client
	cond func() bool
)

type App struct{ metav1.ObjectMeta }

func (*App) DeepCopyObject() any { return nil }

func wait(ctx context.Context) (ctrl.Result, error) {
	if cond() {
		return ctrl.Result{Requeue: true}, nil
	}
	return ctrl.Result{}, c.Create(ctx, &App{})
}
`

// repeat returns text n times, with # for the count from 0 and @ for one more.
func repeat(n int, text string) string {
	var b strings.Builder
	for i := range n {
		b.WriteString(strings.NewReplacer("#", fmt.Sprint(i), "@", fmt.Sprint(i+1)).Replace(text))
	}
	return b.String()
}

// reconciler declares the type name, whose pass is body and whose set-up has the calls watches.
func reconciler(name, body, watches string) string {
	return fmt.Sprintf(`
type %s struct{}
func (*%[1]s) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) { %s; return ctrl.Result{}, nil }
func (r *%[1]s) SetUp() error { return ctrl.NewControllerManagedBy(nil).For(&App{}).%[3]sComplete(r) }
`, name, body, watches)
}

func BenchmarkGrowth(b *testing.B) {
	const kind = "type K# struct{ metav1.ObjectMeta }\nfunc (*K#) DeepCopyObject() any { return nil }\n"
	for _, shape := range []struct {
		name   string
		n      int
		source func(n int) string
	}{
		{"controllers", 100, func(n int) string { return repeat(n, reconciler("R#", "wait(ctx)", "")) }},
		{"watches", 100, func(n int) string {
			return repeat(n, kind) + reconciler("R", "wait(ctx)", repeat(n, "Owns(&K#{}).\n"))
		}},
		{"depth", 3000, func(n int) string {
			return repeat(n, "func f@(ctx context.Context) (ctrl.Result, error) { return f#(ctx) }\n") +
				"func f0(ctx context.Context) (ctrl.Result, error) { return wait(ctx) }\n" + reconciler("R", fmt.Sprintf("f%d(ctx)", n), "")
		}},
		{"implementations", 100, func(n int) string {
			return "type step interface{ run(context.Context) (ctrl.Result, error) }\n" +
				repeat(n, "type S# struct{}\nfunc (S#) run(ctx context.Context) (ctrl.Result, error) { return wait(ctx) }\n") +
				"var steps = []step{" + repeat(n, "S#{},") + "}\n" + reconciler("R", "for _, s := range steps { s.run(ctx) }", "")
		}},
	} {
		for _, n := range []int{shape.n, 10 * shape.n} {
			b.Run(fmt.Sprintf("%s/%d", shape.name, n), func(b *testing.B) {
				pkgs := loadOperator(b, operatorPrelude+shape.source(n))
				b.ReportAllocs()
				for b.Loop() {
					graph, err := checker.Analyze(analyzer.Default(), pkgs, nil)
					if err != nil || !slices.ContainsFunc(graph.Roots, func(a *checker.Action) bool { return len(a.Diagnostics) > 0 }) {
						b.Fatal("no findings: ", err)
					}
				}
			})
		}
	}
}

func TestFixesThatShareAnImportGrowLinearly(t *testing.T) {
	const n = 100
	body := repeat(n, "if err := c.Create(ctx, &App{}); err != nil { return ctrl.Result{RequeueAfter: time.Second}, err }\n") + "cond()"
	pkgs := loadOperator(t, strings.Replace(operatorPrelude, `"context"`, "\"context\"\n\"time\"", 1)+strings.ReplaceAll(reconciler("R", body, ""), "Complete(r)", "Complete(nil)"))
	findings, _ := analyze(t, pkgs[0])
	edits := 0
	for _, d := range findings {
		edits += len(d.SuggestedFixes[0].TextEdits)
	}
	if len(findings) != n || edits != 2*n {
		t.Errorf("%d findings have %d edits, want %d and %d", len(findings), edits, n, 2*n)
	}
}

// loadOperator loads src beside the stand-ins for controller-runtime.
func loadOperator(b testing.TB, src string) []*packages.Package {
	dir := b.TempDir()
	modules, err := filepath.Abs("testdata/modules")
	goMod := fmt.Sprintf(`module p
go 1.26.0
require (
	k8s.io/apimachinery v0.0.0
	sigs.k8s.io/controller-runtime v0.0.0
)
replace k8s.io/apimachinery => %q
replace sigs.k8s.io/controller-runtime => %q
`, filepath.Join(modules, "apimachinery"), filepath.Join(modules, "controller-runtime"))
	if err := errors.Join(err, os.WriteFile(filepath.Join(dir, "go.mod"), []byte(goMod), 0o666), os.WriteFile(filepath.Join(dir, "p.go"), []byte(src), 0o666)); err != nil {
		b.Fatal(err)
	}
	pkgs, err := packages.Load(&packages.Config{Mode: packages.LoadAllSyntax | packages.NeedModule, Dir: dir})
	if err != nil || packages.PrintErrors(pkgs) > 0 {
		b.Fatal("the operator does not load: ", err)
	}
	return pkgs
}
