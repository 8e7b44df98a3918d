package load

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/packages"
)

// The command has a loader of its own, and must see what every other host does.
func TestSameAsGoPackages(t *testing.T) {
	tr := newTree(t, `
-- go.mod --
module m
NEEDS-CR
-- a/a.go --
package a
CR
import ("m/b"; "time")
type T struct{ b.List[time.Duration] }
func F(t T) (int, error) { first := t.First(); return int(first) + b.Max, b.Err }
-- a/tagged.go --
//go:build extra
package a
var Extra = len("extra")
-- a/never.go --
//go:build never
package a
var Extra string
-- a/a_test.go --
package a
var inner, _ = F(T{})
-- a/x_test.go --
package a_test
import "m/a"
var outer a.T
-- b/b.go --
package b
CR
import "errors"
const Max = 1 << 10
var Err = errors.New("b")
type List[E any] []E
func (l List[E]) First() E { return l[0] }
-- testdata/c.go --
package c
-- nested/go.mod --
module nested
`)
	describer := &analysis.Analyzer{
		Name: "describe", Doc: "list files and types", ResultType: reflect.TypeFor[[]string](),
		Run: func(pass *analysis.Pass) (any, error) { return describe(pass.Fset, pass.Files, pass.TypesInfo), nil },
	}
	for _, build := range []Build{{}, {Tags: "extra"}, {Tests: true}} {
		cfg := Config{Build: always(build)}
		cfg.Dir, cfg.Patterns, cfg.Analyzers, cfg.CacheDir = tr.dir, []string{"m/..."}, []*analysis.Analyzer{describer}, t.TempDir()
		res, err := Run(t.Context(), cfg, func(results map[*analysis.Analyzer]any) []string { return results[describer].([]string) })
		tr.must(err)
		got := make(map[string][]string)
		for _, p := range res.Packages {
			got[p.Path] = p.Value
		}

		pkgs, err := packages.Load(&packages.Config{
			Mode: packages.LoadSyntax, Dir: tr.dir, Tests: build.Tests, BuildFlags: []string{"-tags=" + build.Tags},
		}, cfg.Patterns...)
		tr.must(err)
		want := make(map[string][]string)
		for _, p := range pkgs {
			// The variant with tests has more; the generated main is nobody's code.
			if lines := describe(p.Fset, p.Syntax, p.TypesInfo); len(lines) > len(want[p.PkgPath]) && !strings.HasSuffix(p.PkgPath, ".test") {
				want[p.PkgPath] = lines
			}
		}
		if len(want) < 2 || !reflect.DeepEqual(got, want) {
			t.Errorf("with tags %q and tests %v:\ngot  %q\nwant %q", build.Tags, build.Tests, got, want)
		}
	}
}

// parameter matches the name of a first parameter, which dependencies go without.
var parameter = regexp.MustCompile(`func\(\w+ `)

// describe lists the type and value of every expression, by its place.
func describe(fset *token.FileSet, files []*ast.File, info *types.Info) []string {
	var lines []string
	for _, file := range files {
		for n := range ast.Preorder(file) {
			if e, ok := n.(ast.Expr); ok {
				pos := fset.Position(e.Pos())
				lines = append(lines, parameter.ReplaceAllString(fmt.Sprint(filepath.Base(pos.Filename), pos.Offset, info.TypeOf(e), info.Types[e].Value), "func("))
			}
		}
	}
	slices.Sort(lines)
	return lines
}
