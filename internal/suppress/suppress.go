package suppress

import (
	"go/ast"
	"go/token"
	"slices"
)

// A Set holds the suppressing comments of one package.
type Set struct {
	directives []*Directive
	nolints    []span
}

// A span is the half-open range of positions that a comment covers.
type span struct{ start, end token.Pos }

func (s span) contains(pos token.Pos) bool { return s.start <= pos && pos < s.end }

// Parse reads the comments of files.
// It walks the syntax of only those files that have a suppressing comment.
func Parse(fset *token.FileSet, files []*ast.File) *Set {
	s := new(Set)
	for _, syntax := range files {
		if len(syntax.Comments) == 0 {
			continue
		}
		f := file{syntax, fset.File(syntax.Comments[0].Pos())}
		s.directives = append(s.directives, f.directives()...)
		s.nolints = append(s.nolints, f.nolints()...)
	}
	return s
}

// Directives returns every directive, malformed ones too, in source order.
func (s *Set) Directives() []*Directive { return s.directives }

// Covering returns the directives that silence a finding of rule at pos:
// those on its line, in the comment block directly above that line, and in the
// doc comment of the function around it.
func (s *Set) Covering(rule string, pos token.Pos) []*Directive {
	var covering []*Directive
	for _, d := range s.directives {
		if d.reach.contains(pos) && slices.Contains(d.Rules, rule) {
			covering = append(covering, d)
		}
	}
	return covering
}

// Nolint reports whether golangci-lint would drop our finding at pos
// because of a //nolint comment.
func (s *Set) Nolint(pos token.Pos) bool {
	return slices.ContainsFunc(s.nolints, func(s span) bool { return s.contains(pos) })
}

// A file is syntax with its table of lines.
type file struct {
	syntax *ast.File
	tok    *token.File
}

func (f file) position(pos token.Pos) token.Position { return f.tok.PositionFor(pos, false) }
func (f file) line(pos token.Pos) int                { return f.position(pos).Line }

// lines returns the span of the lines first to last, inclusive.
func (f file) lines(first, last int) span {
	end := token.Pos(f.tok.Base() + f.tok.Size())
	if last < f.tok.LineCount() {
		end = f.tok.LineStart(last + 1)
	}
	return span{f.tok.LineStart(first), end}
}

// eachNode calls visit for every node of f but its comments.
func (f file) eachNode(visit func(ast.Node)) {
	ast.Inspect(f.syntax, func(n ast.Node) bool {
		switch n.(type) {
		case nil, *ast.CommentGroup:
			return false
		}
		visit(n)
		return true
	})
}
