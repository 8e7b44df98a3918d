package carrier

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/domain"
)

// findFieldUses finds the fields of carriers that are compared, and the carriers that change in place.
func (f *finder) findFieldUses() {
	for _, fn := range f.funcs {
		for n := range ast.Preorder(f.decls[fn].Body) {
			switch n := n.(type) {
			case *ast.BinaryExpr:
				if n.Op == token.EQL || n.Op == token.NEQ {
					f.noteCompared(n.X)
					f.noteCompared(n.Y)
				}
			case *ast.SwitchStmt:
				f.noteCompared(n.Tag)
			case *ast.AssignStmt:
				if t, sel := f.selected(n.Lhs[0]); t != nil && isPointerReceiver(fn, f.info, sel.X) {
					t.In = domain.InAccumulator
				}
			}
		}
	}
	for name, t := range f.Types {
		s, ok := name.Type().Underlying().(*types.Struct)
		if !ok {
			continue
		}
		for field := range s.Fields() {
			// Another package may compare it.
			if _, enum := field.Type().(*types.Named); enum && field.Exported() && !slices.Contains(t.Compared, field.Name()) {
				t.Compared = append(t.Compared, field.Name())
			}
		}
		if t.In == domain.InAccumulator {
			t.Compared = nil // how it ranks what it is given would only multiply its states
		}
	}
}

// selected returns the carrier of which e is a field, or nil.
func (f *finder) selected(e ast.Expr) (*Type, *ast.SelectorExpr) {
	sel, ok := ast.Unparen(e).(*ast.SelectorExpr)
	if !ok || f.info.Selections[sel] == nil {
		return nil, nil
	}
	return f.Types[f.own(f.info.TypeOf(sel.X))], sel
}

func (f *finder) noteCompared(e ast.Expr) {
	if t, sel := f.selected(e); t != nil && !slices.Contains(t.Compared, sel.Sel.Name) {
		t.Compared = append(t.Compared, sel.Sel.Name)
	}
}

func isPointerReceiver(fn *types.Func, info *types.Info, e ast.Expr) bool {
	id, ok := ast.Unparen(e).(*ast.Ident)
	if !ok || fn.Signature().Recv() == nil || info.Uses[id] != fn.Signature().Recv() {
		return false
	}
	_, pointer := info.TypeOf(id).(*types.Pointer)
	return pointer
}
