package analyzer

import (
	"go/ast"
	"go/token"

	"golang.org/x/tools/go/analysis"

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
