package condition

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"

	"github.com/reconcilelint/reconcilelint/internal/finding"
	"github.com/reconcilelint/reconcilelint/internal/model"
)

// of returns the conditions of the if and switch statements around
// the statement at cur, within its function. It returns "" if there are none.
func of(info *types.Info, cur inspector.Cursor) string {
	var conds []string
	for ; cur.Node() != nil; cur = cur.Parent() {
		switch kind, _ := cur.ParentEdge(); kind {
		case edge.FuncDecl_Body, edge.FuncLit_Body:
			return join(conds)
		case edge.IfStmt_Body:
			conds = append(conds, test(info, cur.Parent(), true))
		case edge.IfStmt_Else:
			// The condition of an "else if" says enough.
			if _, plain := cur.Node().(*ast.BlockStmt); plain {
				conds = append(conds, test(info, cur.Parent(), false))
			}
		case edge.CaseClause_Body:
			conds = append(conds, clause(cur.Parent()))
		case edge.CommClause_Body:
			conds = append(conds, "select")
		}
	}
	return join(conds)
}

// join joins conditions, given the innermost first. It leaves out the outer ones of a long list.
func join(conds []string) string {
	const enough = 100
	for i := 1; i < len(conds); i++ {
		if len(strings.Join(conds[:i+1], " && ")) > enough {
			conds = append(conds[:i], "...")
			break
		}
	}
	slices.Reverse(conds)
	for i, cond := range conds {
		if len(conds) > 1 && strings.Contains(cond, " || ") && !strings.HasPrefix(cond, "!(") {
			conds[i] = "(" + cond + ")"
		}
	}
	return strings.Join(conds, " && ")
}

// test words the condition of the if statement at cur, or its opposite.
func test(info *types.Info, cur inspector.Cursor, holds bool) string {
	cond := ast.Unparen(cur.Node().(*ast.IfStmt).Cond)
	if !holds {
		cond = negate(cond)
	}
	// "err != nil" says nothing, unless it is known whose.
	if compare, ok := cond.(*ast.BinaryExpr); ok && info.Types[compare.Y].IsNil() && model.IsError(info.TypeOf(compare.X)) {
		if call := assigned(info, cur, compare.X); call != nil && compare.Op == token.NEQ {
			return types.ExprString(call.Fun) + " fails"
		} else if call != nil {
			return types.ExprString(call.Fun) + " succeeds"
		}
	}
	return types.ExprString(cond)
}

// assigned returns the call that sets the variable v in, or just before, the if statement at cur.
func assigned(info *types.Info, cur inspector.Cursor, v ast.Expr) *ast.CallExpr {
	var stmt ast.Node = cur.Node().(*ast.IfStmt).Init
	if prev, ok := cur.PrevSibling(); ok && stmt == nil {
		stmt = prev.Node()
	}
	assign, _ := stmt.(*ast.AssignStmt)
	name, _ := v.(*ast.Ident)
	if assign == nil || name == nil || !slices.ContainsFunc(assign.Lhs, func(lhs ast.Expr) bool {
		id, ok := lhs.(*ast.Ident)
		return ok && info.ObjectOf(id) == info.ObjectOf(name)
	}) {
		return nil
	}
	call, _ := assign.Rhs[0].(*ast.CallExpr)
	return call
}

func negate(cond ast.Expr) ast.Expr {
	opposites := map[token.Token]token.Token{
		token.EQL: token.NEQ, token.NEQ: token.EQL, token.LSS: token.GEQ, token.GEQ: token.LSS, token.GTR: token.LEQ, token.LEQ: token.GTR,
	}
	switch e := cond.(type) {
	case *ast.UnaryExpr:
		return ast.Unparen(e.X)
	case *ast.BinaryExpr:
		if op, ok := opposites[e.Op]; ok {
			return &ast.BinaryExpr{X: e.X, Op: op, Y: e.Y}
		}
		cond = &ast.ParenExpr{X: e}
	}
	return &ast.UnaryExpr{Op: token.NOT, X: cond}
}

// clause words the case at cur.
func clause(cur inspector.Cursor) string {
	prefix := ""
	switch stmt := cur.Parent().Parent().Node().(type) {
	case *ast.SwitchStmt:
		if stmt.Tag != nil {
			prefix = types.ExprString(stmt.Tag) + " == "
		}
	case *ast.TypeSwitchStmt:
		prefix = "the type is "
	}
	var cases []string
	for _, e := range cur.Node().(*ast.CaseClause).List {
		cases = append(cases, prefix+types.ExprString(e))
	}
	return cmp.Or(strings.Join(cases, " || "), "no other case fits")
}

// OfReturns returns the condition of each return statement in files, by its position.
func OfReturns(fset *token.FileSet, info *types.Info, files *inspector.Inspector) map[finding.Position]string {
	conds := make(map[finding.Position]string)
	for cur := range files.Root().Preorder((*ast.ReturnStmt)(nil)) {
		conds[finding.PositionOf(fset, cur.Node().Pos())] = of(info, cur)
	}
	return conds
}
