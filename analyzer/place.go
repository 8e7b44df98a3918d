package analyzer

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ast/edge"

	"github.com/reconcilelint/reconcilelint/internal/finding"
)

// here returns the syntax at the first of sites that lies in this package.
func (r *reporter) here(sites ...finding.Position) analysis.Range {
	for _, site := range sites {
		if pos := r.src.positions()[site]; pos.IsValid() {
			return r.syntax(pos)
		}
	}
	return span{}
}

// link returns the call at site from the name of its method on, so that a link of a chain stands on its own line.
func (r *reporter) link(site finding.Position, others ...finding.Position) analysis.Range {
	if call, ok := r.here(site).(*ast.CallExpr); ok {
		if method, ok := call.Fun.(*ast.SelectorExpr); ok {
			return span{method.Sel.Pos(), call.End()}
		}
	}
	return r.here(append([]finding.Position{site}, others...)...)
}

func (s *sourceFiles) locate(fset *token.FileSet) map[finding.Position]token.Pos {
	positions := make(map[finding.Position]token.Pos)
	for pos := range s.nodes() {
		positions[finding.PositionOf(fset, pos)] = pos
	}
	return positions
}

// afterStatement returns the place just after the statement of a block that holds pos.
func (r *reporter) afterStatement(pos token.Pos) token.Pos {
	if cur, ok := r.src.cursorAt(pos); ok {
		for cur := range cur.Enclosing() {
			if kind := cur.ParentEdgeKind(); kind == edge.BlockStmt_List || kind == edge.CaseClause_Body || kind == edge.CommClause_Body {
				return cur.Node().End()
			}
		}
	}
	return pos
}

// reaches reports whether the variable that expr starts with, as the statement at from sets it, can be named at to.
func (r *reporter) reaches(expr string, from, to token.Pos) bool {
	name, _, _ := strings.Cut(expr, ".")
	lookup := func(pos token.Pos) types.Object {
		file := r.src.fileAt(pos)
		if file == nil {
			return nil
		}
		_, obj := cmp.Or(r.pass.TypesInfo.Scopes[file].Innermost(pos), r.pass.Pkg.Scope()).LookupParent(name, pos)
		return obj
	}
	set := lookup(from)
	if cur, ok := r.src.cursorAt(from); ok {
		for cur := range cur.Enclosing((*ast.AssignStmt)(nil)) {
			for _, lhs := range cur.Node().(*ast.AssignStmt).Lhs {
				if id, ok := lhs.(*ast.Ident); ok && id.Name == name {
					set = r.pass.TypesInfo.ObjectOf(id)
				}
			}
			break
		}
	}
	return set == nil || !to.IsValid() || lookup(to) == set
}

// declAt returns the function declaration that holds pos, or nil.
func (r *reporter) declAt(pos token.Pos) *ast.FuncDecl {
	if cur, ok := r.src.cursorAt(pos); ok {
		for decl := range cur.Enclosing((*ast.FuncDecl)(nil)) {
			return decl.Node().(*ast.FuncDecl)
		}
	}
	return nil
}

// literalAt says where the innermost function literal that holds pos stands, or returns edge.Invalid.
// One that is called on the spot stands where that call does.
func (r *reporter) literalAt(pos token.Pos) edge.Kind {
	if cur, ok := r.src.cursorAt(pos); ok {
		for lit := range cur.Enclosing((*ast.FuncLit)(nil)) {
			if lit.ParentEdgeKind() == edge.CallExpr_Fun {
				lit = lit.Parent()
			}
			return lit.ParentEdgeKind()
		}
	}
	return edge.Invalid
}
