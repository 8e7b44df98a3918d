package load

import (
	"bytes"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"testing"
)

var stripTests = []struct{ in, want string }{
	{"func f() int {\n\treturn 1\n}", "func f() int {\n\n}"},
	{"func f() { _ = \"}\\\"\" + `}\\` + '}' + '\\'' /* } */ // }\n}", "func f() {\n}"},
	{"func f(struct{ a int }) interface{ M() } { return nil }", "func f(struct{ a int }) interface{ M() } {}"},
	{"type T struct /* c */ { a int `x:\"{//\"` } // c\n", "type T struct   { a int `x:\"{//\"` }  \n"},
	{"var v = mystruct{1}", "var v = mystruct{}"},
	{"var v = [...][]int{{1}, 5: {2}}", "var v = [...][]int{{}, 5: {}}"},
	{"var v = [ ... ]struct{ a int }{{1}}; var w = []int{1}", "var v = [ ... ]struct{ a int }{{}}; var w = []int{}"},
	{"func f(a ...int) { g() }", "func f(a ...int) {}"},
	{"const c = 4 / 2 /* a\nb */", "const c = 4 / 2  \n"},
	{"//line a.y:1\nvar v int\r\n", "//line a.y:1\nvar v int\r\n"},
	{"func f() { {", "func f() { {"},
	{"var s = \"unclosed\nfunc f() { g() }", "var s = \"unclosed\nfunc f() {}"},
}

func TestStrip(t *testing.T) {
	for _, test := range stripTests {
		if got := strip([]byte(test.in)); string(got) != test.want {
			t.Errorf("strip(%q) = %q, want %q", test.in, got, test.want)
		}
	}
}

// FuzzStrip checks that valid source stays valid, with its lines and declarations.
func FuzzStrip(f *testing.F) {
	for _, test := range stripTests {
		f.Add(test.in)
	}
	f.Fuzz(func(t *testing.T, decls string) {
		src := "package p\n" + decls
		out := strip([]byte(src))
		before, err := parser.ParseFile(token.NewFileSet(), "", src, parser.SkipObjectResolution)
		if err != nil {
			return
		}
		after, err := parser.ParseFile(token.NewFileSet(), "", out, parser.SkipObjectResolution)
		newline := []byte("\n")
		if err != nil || len(after.Decls) != len(before.Decls) || bytes.Count(out, newline) != bytes.Count([]byte(src), newline) {
			t.Errorf("strip(%q) = %q: %v", src, out, err)
		}
	})
}

func TestSlim(t *testing.T) {
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "p.go", `package p
		var V = used(1)
		func used(x int) (t T[int]) {}
		func unused() {}
		type T[E any] struct{ F func(a, b E) }
		func (t *T[E]) hidden(more ...E) {}`, 0)
	if err != nil {
		t.Fatal(err)
	}
	slim([]*ast.File{file})
	pkg, err := (&types.Config{IgnoreFuncBodies: true}).Check("p", fset, []*ast.File{file}, nil)
	if err != nil {
		t.Fatal(err)
	}
	v := pkg.Scope().Lookup("V").Type()
	const want = "[T V used] struct{F func(_ int, _ int)} 1"
	if got := fmt.Sprint(pkg.Scope().Names(), v.Underlying(), v.(*types.Named).NumMethods()); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
