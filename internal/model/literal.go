package model

import (
	"go/ast"
	"go/types"
	"iter"
)

// ResultFields yields the name and the value of each field that lit sets, if it is a Result.
func ResultFields(info *types.Info, lit *ast.CompositeLit) iter.Seq2[string, ast.Expr] {
	return func(yield func(string, ast.Expr) bool) {
		t := info.TypeOf(lit)
		if ptr, ok := t.(*types.Pointer); ok { // an element of []*Result{{...}}
			t = ptr.Elem()
		}
		if !IsResult(t) {
			return
		}
		for i, value := range lit.Elts {
			name := t.Underlying().(*types.Struct).Field(i).Name()
			if kv, ok := value.(*ast.KeyValueExpr); ok {
				name, value = kv.Key.(*ast.Ident).Name, kv.Value
			}
			if !yield(name, value) {
				return
			}
		}
	}
}

// IsDelayField reports whether e selects the RequeueAfter of a Result.
func IsDelayField(info *types.Info, e ast.Expr) bool {
	sel, ok := ast.Unparen(e).(*ast.SelectorExpr)
	if !ok || sel.Sel.Name != DelayField {
		return false
	}
	field := info.Uses[sel.Sel]
	return field != nil && pathOf(field) == reconcilePkg
}
