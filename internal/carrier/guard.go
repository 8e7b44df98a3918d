package carrier

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/domain"
	"github.com/reconcilelint/reconcilelint/internal/model"
)

// A guard is a condition under which the function returns a requeue straight away.
type guard struct {
	subject ast.Expr
	value   ast.Expr // that it equals; nil for true
}

// asks reports whether stmts end with the return of a Result that asks for a requeue.
func (r *reader) asks(stmts []ast.Stmt) bool {
	if len(stmts) == 0 {
		return false
	}
	ret, ok := stmts[len(stmts)-1].(*ast.ReturnStmt)
	if !ok || len(ret.Results) == 0 {
		return false
	}
	lit, ok := ast.Unparen(ret.Results[0]).(*ast.CompositeLit)
	if !ok {
		return false
	}
	for name, value := range model.ResultFields(r.info, lit) {
		if k := r.info.Types[value].Value; (name == model.DelayField || name == model.RequeueField) && (k == nil || domain.Constant(k).Asks()) {
			return true
		}
	}
	return false
}

func (r *reader) cases(n *ast.SwitchStmt) []guard {
	var guards []guard
	for _, stmt := range n.Body.List {
		clause := stmt.(*ast.CaseClause)
		for _, e := range clause.List {
			switch {
			case !r.asks(clause.Body):
			case n.Tag == nil:
				guards = appendGuards(guards, e)
			default:
				guards = append(guards, guard{n.Tag, e})
			}
		}
	}
	return guards
}

func appendGuards(guards []guard, cond ast.Expr) []guard {
	e, ok := ast.Unparen(cond).(*ast.BinaryExpr)
	switch {
	case !ok:
		return append(guards, guard{subject: cond})
	case e.Op == token.LOR:
		return appendGuards(appendGuards(guards, e.X), e.Y)
	case e.Op == token.EQL:
		return append(guards, guard{e.X, e.Y})
	}
	return guards
}

func (r *reader) readGuard(g guard) {
	if name, field := r.field(g.subject); name != nil {
		// if step.again { return ctrl.Result{Requeue: true}, nil }
		if t := r.Types[name]; t != nil && t.Converter == nil && g.value == nil {
			t.addFlag(field)
		}
		return
	}
	// switch r.check(app) { case pending: return ctrl.Result{RequeueAfter: d}, nil }
	id, _ := ast.Unparen(g.value).(*ast.Ident)
	k, ok := r.info.Uses[id].(*types.Const)
	if !ok || r.candidate(k.Type()) == nil || r.isStored(k.Type()) {
		return
	}
	for from := range r.sources(g.subject) {
		if _, call := from.Expr.(*ast.CallExpr); call {
			r.addAsking(k)
		}
	}
}

// addAsking notes that the constant k leads to a requeue.
func (f *finder) addAsking(k *types.Const) {
	name := f.own(k.Type())
	if f.Types[name] == nil {
		t := f.add(name)
		t.In = domain.InLoose
		for _, other := range f.pkg.Scope().Names() {
			if other, ok := f.pkg.Scope().Lookup(other).(*types.Const); ok && other.Type() == k.Type() {
				t.Others = append(t.Others, other)
			}
		}
	}
	if t := f.Types[name]; slices.Contains(t.Others, k) {
		t.Asking, t.Others = append(t.Asking, k), slices.DeleteFunc(t.Others, func(other *types.Const) bool { return other == k })
	}
}

// isStored reports whether some struct of the package has a field of type t, which is then a state and no verdict.
func (f *finder) isStored(t types.Type) bool {
	return slices.ContainsFunc(f.pkg.Scope().Names(), func(name string) bool {
		s, ok := f.pkg.Scope().Lookup(name).Type().Underlying().(*types.Struct)
		return ok && slices.ContainsFunc(slices.Collect(s.Fields()), func(field *types.Var) bool { return types.Identical(field.Type(), t) })
	})
}
