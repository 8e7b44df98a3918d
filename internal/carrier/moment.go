package carrier

import (
	"go/ast"
	"go/token"
	"go/types"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/reconcilelint/reconcilelint/internal/model"
)

// This file finds a time to come back at, whose conversion is the very thing that is missing:
//
//	if recheck != nil { return ctrl.Result{}, nil }

// awaited returns the pointer to a time for which stmt ends the pass, or nil.
func (r *reader) awaited(stmt *ast.IfStmt) *ast.Ident {
	test, ok := stmt.Cond.(*ast.BinaryExpr)
	if !ok || test.Op != token.NEQ || !r.info.Types[test.Y].IsNil() || len(stmt.Body.List) == 0 {
		return nil
	}
	id, _ := test.X.(*ast.Ident)
	if _, returns := stmt.Body.List[len(stmt.Body.List)-1].(*ast.ReturnStmt); !returns || !model.IsPointerToTime(r.info.TypeOf(test.X)) {
		return nil
	}
	return id
}

// readMoment takes the time in id for a delay if it is put in the future, and decl makes no use of it.
func (r *reader) readMoment(id *ast.Ident, decl *ast.FuncDecl) {
	if r.isConsumed(r.info.Uses[id], decl) {
		return
	}
	for from := range r.sources(id) {
		if call, ok := from.Expr.(*ast.CallExpr); ok {
			if fn := typeutil.StaticCallee(r.info, call); r.decls[fn] != nil && r.looksAhead(r.decls[fn]) {
				r.Delays[fn.Signature().Results().At(from.index)] = true
			}
		}
	}
}

// isConsumed reports whether decl does more with v than assign, compare and log it.
func (r *reader) isConsumed(v types.Object, decl *ast.FuncDecl) bool {
	isIdle := make(map[ast.Node]bool)
	consumed := false
	ast.Inspect(decl.Body, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.AssignStmt:
			for _, lhs := range n.Lhs {
				isIdle[lhs] = true
			}
		case *ast.BinaryExpr:
			isIdle[n.X] = true
		case *ast.CallExpr:
			fn, _ := typeutil.Callee(r.info, n).(*types.Func)
			return fn == nil || model.Lookup(fn).Role != model.Log
		case *ast.Ident:
			consumed = consumed || r.info.Uses[n] == v && !isIdle[n]
		}
		return true
	})
	return consumed
}

// looksAhead reports whether decl computes time.Now().Add(d).
func (r *reader) looksAhead(decl *ast.FuncDecl) bool {
	for n := range ast.Preorder(decl.Body) {
		if add, ok := n.(*ast.SelectorExpr); ok && add.Sel.Name == "Add" {
			if now, ok := add.X.(*ast.CallExpr); ok {
				if fn := typeutil.StaticCallee(r.info, now); fn != nil && model.ReadsClock(fn) {
					return true
				}
			}
		}
	}
	return false
}
