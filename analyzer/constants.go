package analyzer

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"sync"

	"golang.org/x/tools/go/ast/inspector"

	"github.com/reconcilelint/reconcilelint/internal/model"
)

// constants tells how the constants of a package were written,
// which their values, and so SSA, do not show.
type constants struct {
	info *types.Info
	// definitions holds the initialiser of each constant, and of each variable that is set only once.
	definitions func() map[types.Object]ast.Expr
}

func newConstants(info *types.Info, in *inspector.Inspector) constants {
	return constants{info, sync.OnceValue(func() map[types.Object]ast.Expr { return definitions(info, in) })}
}

func definitions(info *types.Info, in *inspector.Inspector) map[types.Object]ast.Expr {
	defs := make(map[types.Object]ast.Expr)
	set := func(lhs, value ast.Expr) {
		if id, ok := ast.Unparen(lhs).(*ast.Ident); ok {
			obj := info.ObjectOf(id)
			if _, again := defs[obj]; again || info.Defs[id] == nil {
				value = nil
			}
			defs[obj] = value
		}
	}
	for n := range in.PreorderSeq((*ast.ValueSpec)(nil), (*ast.AssignStmt)(nil), (*ast.IncDecStmt)(nil), (*ast.UnaryExpr)(nil)) {
		switch n := n.(type) {
		case *ast.ValueSpec:
			for i, name := range n.Names {
				if len(n.Values) == len(n.Names) {
					set(name, n.Values[i])
				}
			}
		case *ast.AssignStmt:
			for i, lhs := range n.Lhs {
				if isPlainAssignment(n) {
					set(lhs, n.Rhs[i])
				} else {
					set(lhs, nil)
				}
			}
		case *ast.IncDecStmt:
			set(n.X, nil)
		case *ast.UnaryExpr:
			if n.Op == token.AND {
				set(n.X, nil)
			}
		}
	}
	return defs
}

func isPlainAssignment(n *ast.AssignStmt) bool {
	return len(n.Lhs) == len(n.Rhs) && (n.Tok == token.ASSIGN || n.Tok == token.DEFINE)
}

// delay returns the constant that e always is, or nil, and whether it is written with no unit.
func (c constants) delay(e ast.Expr) (value constant.Value, unitless bool) {
	if tv := c.info.Types[e]; tv.Value != nil {
		return tv.Value, c.isUnitless(e)
	}
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		// Another package may set an exported variable.
		if v, ok := c.info.Uses[e].(*types.Var); ok && !v.Exported() && c.definitions()[v] != nil {
			return c.delay(c.definitions()[v])
		}
	case *ast.CallExpr:
		if c.info.Types[e.Fun].IsType() {
			return c.delay(e.Args[0])
		}
	}
	return nil, false
}

// narrowCount returns n if e is always time.Duration(n), for an integer of at
// most 32 bits. That holds only a few seconds' worth of nanoseconds.
func (c constants) narrowCount(e ast.Expr) ast.Expr {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		if v, ok := c.info.Uses[e].(*types.Var); ok && !v.Exported() && c.definitions()[v] != nil {
			return c.narrowCount(c.definitions()[v])
		}
	case *ast.CallExpr:
		if !c.info.Types[e.Fun].IsType() {
			return nil
		}
		if t, ok := c.info.TypeOf(e.Args[0]).Underlying().(*types.Basic); ok {
			switch t.Kind() {
			case types.Int8, types.Int16, types.Int32, types.Uint8, types.Uint16, types.Uint32:
				return e.Args[0]
			}
		}
		return c.narrowCount(e.Args[0])
	}
	return nil
}

// isUnitless reports whether the constant expression e is seen to be made of numbers alone.
func (c constants) isUnitless(e ast.Expr) bool {
	for n := range ast.Preorder(e) {
		id, _ := n.(*ast.Ident)
		k, ok := c.info.Uses[id].(*types.Const)
		if !ok {
			continue
		}
		if def := c.definitions()[k]; def == nil && model.IsDuration(k.Type()) || def != nil && !c.isUnitless(def) {
			return false
		}
	}
	return true
}
