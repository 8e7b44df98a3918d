package carrier

import (
	"go/ast"
	"iter"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/reconcilelint/reconcilelint/internal/model"
)

// A source is an expression, or one of its results.
type source struct {
	ast.Expr
	index int
}

func assignments(n *ast.AssignStmt) iter.Seq2[ast.Expr, source] {
	return func(yield func(ast.Expr, source) bool) {
		for i, lhs := range n.Lhs {
			from := source{n.Rhs[0], i}
			if len(n.Rhs) == len(n.Lhs) {
				from = source{n.Rhs[i], 0}
			}
			if !yield(lhs, from) {
				return
			}
		}
	}
}

// sources yields what each of exprs is a copy of, through variables, getters and time.Until.
func (r *reader) sources(exprs ...ast.Expr) iter.Seq[source] {
	return func(yield func(source) bool) {
		seen := make(map[any]bool) // a source, or the variable that it names
		for _, e := range exprs {
			for work := []source{{e, 0}}; len(work) > 0; work = work[1:] {
				var key any = work[0]
				if id, ok := work[0].Expr.(*ast.Ident); ok && r.info.Uses[id] != nil {
					key = r.info.Uses[id]
				}
				if seen[key] {
					continue
				}
				seen[key] = true
				if !yield(work[0]) {
					return
				}
				work = append(work, r.copied(work[0].Expr)...)
			}
		}
	}
}

func (r *reader) copied(e ast.Expr) []source {
	switch e := e.(type) {
	case *ast.Ident:
		return r.assigned[r.info.Uses[e]]
	case *ast.ParenExpr:
		return []source{{e.X, 0}}
	case *ast.StarExpr:
		return []source{{e.X, 0}}
	case *ast.CallExpr:
		fn := typeutil.StaticCallee(r.info, e)
		if fn != nil && model.ReadsClock(fn) && len(e.Args) == 1 {
			return []source{{e.Args[0], 0}}
		}
		if decl := r.decls[fn]; decl != nil && decl.Recv != nil && len(e.Args) == 0 && len(decl.Body.List) == 1 {
			if ret, ok := decl.Body.List[0].(*ast.ReturnStmt); ok && len(ret.Results) == 1 {
				return []source{{ret.Results[0], 0}}
			}
		}
	}
	return nil
}
