package condition

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"strings"
	"testing"

	"golang.org/x/tools/go/ast/inspector"
)

const src = `package p

func do() error

func f(a, b bool, n int) {
	if a || b {
		if n > 0 {
			return // (a || b) && n > 0
		} else {
			return // (a || b) && n <= 0
		}
	} else if !a {
		_ = func() {
			return //
		}
		return // !a
	} else {
		return // a
	}
	if err := do(); err != nil {
		return // do fails
	}
	err := do()
	if err == nil {
		return // do succeeds
	}
	if err != nil {
		return // err != nil
	}
	switch n {
	case 1, 2:
		return // n == 1 || n == 2
	default:
		return // no other case fits
	}
}
`

func TestOfReturns(t *testing.T) {
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "p.go", src, 0)
	if err != nil {
		t.Fatal(err)
	}
	files := []*ast.File{file}
	info := &types.Info{Types: make(map[ast.Expr]types.TypeAndValue), Defs: make(map[*ast.Ident]types.Object), Uses: make(map[*ast.Ident]types.Object)}
	if _, err := new(types.Config).Check("p", fset, files, info); err != nil {
		t.Fatal(err)
	}
	conds := OfReturns(fset, info, inspector.New(files))
	if len(conds) != strings.Count(src, "return") {
		t.Errorf("got %d returns", len(conds))
	}
	for pos, got := range conds {
		if _, want, _ := strings.Cut(strings.Split(src, "\n")[pos.Line-1], "//"); got != strings.TrimSpace(want) {
			t.Errorf("line %d: got %q, want %q", pos.Line, got, want)
		}
	}
}
