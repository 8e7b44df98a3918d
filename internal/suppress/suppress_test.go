package suppress

import (
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
	"strings"
	"testing"
)

var directiveTests = []struct {
	comment string
	rules   string
	reason  string
	problem string // its start
}{
	{comment: "// ordinary"},
	{comment: "// reconcilelint: a linter"},
	{comment: "//\t//reconcilelint:ignore quoted in a doc comment"},
	{comment: "/**/"},
	{comment: "//reconcilelint:ignore a a watch wakes us", rules: "a", reason: "a watch wakes us"},
	{comment: "//reconcilelint:ignore\ta,b \t why ", rules: "a,b", reason: "why"},
	{comment: "//reconcilelint:ignore a // why", rules: "a", reason: "why"},
	{comment: "//reconcilelint:ignore a -- why", rules: "a", reason: "why"},
	{comment: "//reconcilelint:ignore", problem: "directive names no rule"},
	{comment: "//reconcilelint:ignore // why", problem: "directive names no rule"},
	{comment: "//reconcilelint:ignore a", problem: "directive gives no reason"},
	{comment: "//reconcilelint:ignore a //", problem: "directive gives no reason"},
	{comment: "//reconcilelint:ignore a, b why", problem: "directive has a stray comma"},
	{comment: "//reconcilelint:ignore a ,b why", problem: "directive has a stray comma"},
	{comment: "//reconcilelint:ignroe a why", problem: `unknown directive "reconcilelint:ignroe"`},
	{comment: "//reconcilelint: ignore a why", problem: "directive has no verb"},
	{comment: "// reconcilelint:ignore a why", problem: "directive has a space after the slashes"},
	{comment: "/* reconcilelint:ignore a why */", problem: "directive is in a /* */ comment"},
}

func TestParseDirective(t *testing.T) {
	for _, test := range directiveTests {
		d := parseDirective(test.comment)
		if want := test.rules != "" || test.problem != ""; (d != nil) != want {
			t.Errorf("%q: is a directive = %t, want %t", test.comment, d != nil, want)
		} else if d != nil && (strings.Join(d.Rules, ",") != test.rules || d.Reason != test.reason || !strings.HasPrefix(d.Problem, test.problem)) {
			t.Errorf("%q: got %+v, want %+v", test.comment, *d, test)
		}
	}
}

// In these sources each call of hit must be covered, and no call of miss.

const directiveSource = `package p

func lines() {
	hit() //reconcilelint:ignore a,b why
	miss()
	//reconcilelint:ignore a why
	hit()
	miss()
	//reconcilelint:ignore a why
	// and more of why
	hit()
	//reconcilelint:ignore a why

	miss()
	//reconcilelint:ignore b another rule
	miss()
	//reconcilelint:ignore a
	miss()
	//reconcilelint:ignore a one line, not one statement
	if hit() {
		miss()
	} //reconcilelint:ignore a not alone on its line
	miss()
}

// whole is covered to its end.
//
//reconcilelint:ignore a why
func whole() {
	defer func() {
		hit()
	}()
}
func next() { miss() }

func renumbered() {
	//reconcilelint:ignore a why
//line other.go:4
	hit()
	miss()
}

func last() { hit() } //reconcilelint:ignore a no newline follows`

const nolintSource = `package p

func lines() {
	hit() //nolint
	miss()
	hit() // nolint // why
	hit() //nolint:all
	hit() //nolint:errcheck, ReconcileLint // why
	miss() //nolint:errcheck // reconcilelint
	miss() //nolintlint
	miss() /* nolint */
	//nolint:reconcilelint
	// and why
	if hit() {
		hit()
	}
	miss()
		//nolint:reconcilelint // another column
	miss()
	//nolint:reconcilelint

	miss()
}

//nolint:reconcilelint
func whole() {
	hit()
}
func next() { miss() }
`

func TestReach(t *testing.T) {
	covering := func(s *Set, pos token.Pos) bool { return len(s.Covering("a", pos)) > 0 }
	for _, test := range []struct {
		name, src string
		covered   func(*Set, token.Pos) bool
	}{
		{"directive", directiveSource, covering},
		{"directive CRLF", strings.ReplaceAll(directiveSource, "\n", "\r\n"), covering},
		{"nolint", nolintSource, (*Set).Nolint},
		{"nolint CRLF", strings.ReplaceAll(nolintSource, "\n", "\r\n"), (*Set).Nolint},
		{"nolint file", "//nolint:reconcilelint\npackage p\n\nfunc f() { hit() }\n", (*Set).Nolint},
	} {
		t.Run(test.name, func(t *testing.T) {
			fset := token.NewFileSet()
			f, err := parser.ParseFile(fset, "p.go", test.src, parser.ParseComments)
			if err != nil {
				t.Fatal(err)
			}
			set := Parse(fset, []*ast.File{f})
			for n := range ast.Preorder(f) {
				if id, ok := n.(*ast.Ident); ok && (id.Name == "hit" || id.Name == "miss") {
					if got := test.covered(set, id.Pos()); got != (id.Name == "hit") {
						t.Errorf("%s: %s: covered = %t", fset.PositionFor(id.Pos(), false), id.Name, got)
					}
				}
			}
		})
	}
}

func FuzzParse(f *testing.F) {
	for _, test := range directiveTests {
		f.Add("package p\n" + test.comment + "\nfunc f() {}")
	}
	f.Add(directiveSource)
	f.Add(nolintSource)
	f.Fuzz(func(t *testing.T, src string) {
		fset := token.NewFileSet()
		syntax, err := parser.ParseFile(fset, "p.go", src, parser.ParseComments)
		if err != nil {
			return
		}
		set := Parse(fset, []*ast.File{syntax})
		for _, d := range set.Directives() {
			if wellFormed := len(d.Rules) > 0 && d.Reason != ""; wellFormed != (d.Problem == "") {
				t.Errorf("neither well-formed nor malformed: %+v", *d)
			}
			if strings.ContainsAny(d.Problem, "\r\n") {
				t.Errorf("problem is not one line: %q", d.Problem)
			}
			for _, rule := range d.Rules {
				if rule == "" || !slices.Contains(set.Covering(rule, d.Pos), d) {
					t.Errorf("rule %q of %+v does not cover the directive's own line", rule, *d)
				}
			}
		}
	})
}
