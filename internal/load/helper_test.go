package load

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/types"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ssa"
	"golang.org/x/tools/txtar"
)

func TestMain(m *testing.M) {
	for name, value := range map[string]string{"GOPROXY": "off", "GOFLAGS": "", "GOWORK": "", "GOTOOLCHAIN": "local"} {
		if err := os.Setenv(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

// A tree is a folder of test modules.
type tree struct {
	*testing.T
	dir string
}

// newTree extracts a txtar archive beside _cr, a stand-in for controller-runtime.
func newTree(t *testing.T, archive string) *tree {
	t.Helper()
	tr := &tree{t, filepath.Join(t.TempDir(), "mon opérateur")}
	tr.write(`
-- _cr/go.mod --
module sigs.k8s.io/controller-runtime
go 1.22
-- _cr/cr.go --
package cr
type Result struct{ Requeue bool }
` + archive)
	return tr
}

func (tr *tree) path(name string) string { return filepath.Join(tr.dir, filepath.FromSlash(name)) }

// write extracts an archive. In it, CR imports the stand-in,
// and a line NEEDS-CR makes a go.mod require it.
func (tr *tree) write(archive string) {
	tr.Helper()
	for _, f := range txtar.Parse([]byte(archive)).Files {
		up := cmp.Or(strings.Repeat("../", strings.Count(f.Name, "/")), "./")
		text := strings.NewReplacer(
			"NEEDS-CR", "go 1.22\nrequire sigs.k8s.io/controller-runtime v0.1.0\nreplace sigs.k8s.io/controller-runtime => "+up+"_cr",
			"CR", `import _ "sigs.k8s.io/controller-runtime"`,
		).Replace(string(f.Data))
		tr.must(os.MkdirAll(filepath.Dir(tr.path(f.Name)), 0o777))
		tr.must(os.WriteFile(tr.path(f.Name), []byte(text), 0o666))
	}
}

func (tr *tree) must(err error) {
	tr.Helper()
	if err != nil {
		tr.Fatal(err)
	}
}

// A mark is the fact that a function or variable has a doc comment.
type mark struct{ Text string }

func (*mark) AFact() {}

// A badge is the fact that a package was analyzed.
type badge struct{ Module string }

func (*badge) AFact() {}

// analyzers returns a fact pass, and one that says which facts a package can see.
func analyzers() (marks, uses *analysis.Analyzer) {
	marks = &analysis.Analyzer{
		Name: "marks", Doc: "export facts", FactTypes: []analysis.Fact{new(mark), new(badge)},
		ResultType: reflect.TypeFor[[]string](), Run: runMarks,
	}
	uses = &analysis.Analyzer{
		Name: "uses", Doc: "build SSA", Requires: []*analysis.Analyzer{marks},
		ResultType: reflect.TypeFor[[]string](),
		Run: func(pass *analysis.Pass) (any, error) {
			prog := ssa.NewProgram(pass.Fset, ssa.SanityCheckFunctions|ssa.BuildSerially)
			for _, pkg := range pass.Pkg.Imports() {
				prog.CreatePackage(pkg, nil, nil, true)
			}
			prog.CreatePackage(pass.Pkg, pass.Files, pass.TypesInfo, false).Build()
			return pass.ResultOf[marks], nil
		},
	}
	return marks, uses
}

func runMarks(pass *analysis.Pass) (any, error) {
	var seen []string
	pass.ExportPackageFact(&badge{pass.Module.Path + "@" + pass.Module.Version + " " + pass.Module.GoVersion})
	for _, f := range pass.Files {
		for node := range ast.Preorder(f) {
			switch node := node.(type) {
			case *ast.FuncDecl:
				if node.Name.Name == "Panic" {
					panic("at the\ndisco")
				}
				if node.Doc != nil && node.Name.IsExported() {
					pass.ExportObjectFact(pass.TypesInfo.Defs[node.Name], &mark{strings.TrimSpace(node.Doc.Text())})
				}
			case *ast.ValueSpec:
				if node.Comment != nil {
					pass.ExportObjectFact(pass.TypesInfo.Defs[node.Names[0]], &mark{strings.TrimSpace(node.Comment.Text())})
				}
			case *ast.Ident:
				m, b, pos := new(mark), new(badge), pass.Fset.Position(node.Pos())
				switch obj := pass.TypesInfo.Uses[node].(type) {
				case *types.PkgName:
					if obj.Name() == "badge" && pass.ImportPackageFact(obj.Imported(), b) {
						seen = append(seen, b.Module)
					}
				case *types.Func, *types.Var:
					if pass.ImportObjectFact(obj, m) {
						seen = append(seen, fmt.Sprintf("%s:%d=%s", filepath.Base(pos.Filename), pos.Line, m.Text))
					}
				}
			}
		}
	}
	return seen, nil
}

// An outcome is a run as text: a line for each root, such as "m/a a.go:3=text",
// then one for each error, starting with "!". Run's own error starts with "!!".
type outcome struct {
	lines   []string
	result  *Result[[]string]
	checked int // packages, from source
}

// try runs the analyzers with cfg, whose Dir is relative to the tree.
func (tr *tree) try(cfg Config) outcome {
	var out outcome
	_, uses := analyzers()
	cfg.Dir = tr.path(cfg.Dir)
	cfg.Analyzers = []*analysis.Analyzer{uses}
	if cfg.Everywhere != nil {
		cfg.Everywhere = cfg.Analyzers
	}
	cfg.Progress = func(int, int) { out.checked++ }
	res, err := Run(tr.Context(), cfg, func(results map[*analysis.Analyzer]any) []string {
		seen, _ := results[uses].([]string)
		return seen
	})
	if err != nil {
		return outcome{lines: []string{"!! " + err.Error()}}
	}
	out.result = res
	for _, p := range res.Packages {
		if p.Root || len(p.Value) > 0 {
			out.lines = append(out.lines, strings.Join(append([]string{p.Path}, p.Value...), " "))
		}
	}
	for _, err := range res.Errors {
		out.lines = append(out.lines, "! "+err.Error())
	}
	return out
}

// run is like try, but checks the lines. In want, "*" stands for any text.
func (tr *tree) run(cfg Config, want ...string) outcome {
	tr.Helper()
	out := tr.try(cfg)
	if !slices.EqualFunc(out.lines, want, matches) {
		tr.Errorf("run of %q in %q:\ngot:\n\t%s\nwant:\n\t%s", cfg.Patterns, cfg.Dir, strings.Join(out.lines, "\n\t"), strings.Join(want, "\n\t"))
	}
	return out
}

func matches(line, pattern string) bool {
	if strings.Contains(line, "\n") {
		return false
	}
	line = filepath.ToSlash(line)
	parts := strings.Split(pattern, "*")
	line, ok := strings.CutPrefix(line, parts[0])
	if len(parts) == 1 {
		return ok && line == ""
	}
	for _, part := range parts[1 : len(parts)-1] {
		if ok {
			_, line, ok = strings.Cut(line, part)
		}
	}
	return ok && strings.HasSuffix(line, parts[len(parts)-1])
}

// check is like run, and requires the same result with no cache, an empty one and a full one.
func (tr *tree) check(cfg Config, want ...string) {
	tr.Helper()
	plain := tr.run(cfg, want...)
	cfg.CacheDir = tr.TempDir()
	for _, state := range []string{"empty", "full"} {
		if cached := tr.try(cfg); !reflect.DeepEqual(cached.result, plain.result) {
			tr.Errorf("with the cache %s: got %q, want %q", state, cached.lines, plain.lines)
		}
	}
}

func args(patterns ...string) Config { return Config{Patterns: patterns} }

// everywhere asks try to run its analyzers on dependencies too.
var everywhere = []*analysis.Analyzer{}

func always(b Build) func(string) Build { return func(string) Build { return b } }
