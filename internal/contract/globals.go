package contract

import (
	"cmp"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/reconcilelint/reconcilelint/internal/domain"
	"github.com/reconcilelint/reconcilelint/internal/model"
	"github.com/reconcilelint/reconcilelint/internal/summary"
)

// global returns the value of a package-level variable, or nil.
func (c *checker) global(v *types.Var) *summary.Global {
	g, ok := c.globals[v]
	if ok || v.Pkg() == c.pass.Pkg {
		return g
	}
	var fact constantVar
	if c.pass.ImportObjectFact(v, &fact) {
		if fact.Known {
			g = &fact.Value
		}
	} else if model.IsError(v.Type()) { // a library's exported error is a sentinel
		g = sentinel(model.SignalOf(v))
	}
	c.globals[v] = g
	return g
}

// sentinel returns an error that is, or is made by, api.
func sentinel(api model.API) *summary.Global {
	return &summary.Global{Error: domain.Value{May: domain.Positive, Traits: domain.SignalOf(api) &^ domain.Postpones}}
}

// findGlobals evaluates the package's Results and errors that only their initialisers write.
func (c *checker) findGlobals() {
	var vars []*types.Var
	scope := c.pass.Pkg.Scope()
	for _, name := range scope.Names() {
		if v, ok := scope.Lookup(name).(*types.Var); ok && (model.IsError(v.Type()) || isResultOrPointer(v.Type())) {
			vars = append(vars, v)
		}
	}
	if len(vars) == 0 {
		return
	}
	changed := c.changedGlobals()
	for _, v := range vars {
		if model.IsResult(v.Type()) && !changed[v] {
			c.globals[v] = done()
		}
	}
	for _, init := range c.pass.TypesInfo.InitOrder {
		for _, v := range init.Lhs {
			delete(c.globals, v)
		}
		switch v := init.Lhs[0]; {
		case len(init.Lhs) > 1 || changed[v]:
		case model.IsError(v.Type()) && !c.pass.TypesInfo.Types[init.Rhs].IsNil():
			c.globals[v] = sentinel(cmp.Or(model.SignalOf(v), c.maker(init.Rhs)))
		case isResultOrPointer(v.Type()):
			c.globals[v] = c.evaluate(init.Rhs)
		}
	}
	for _, v := range vars {
		if fact := (constantVar{Known: c.globals[v] != nil}); v.Exported() {
			if fact.Known {
				fact.Value = *c.globals[v]
			}
			c.pass.ExportObjectFact(v, &fact)
		}
	}
}

func isResultOrPointer(t types.Type) bool {
	if ptr, ok := types.Unalias(t).(*types.Pointer); ok {
		t = ptr.Elem()
	}
	return model.IsResult(t)
}

func done() *summary.Global {
	return &summary.Global{Requeue: domain.Value{May: domain.Zero}, Delay: domain.Value{May: domain.Zero}}
}

// changedGlobals returns the package-level variables that the package assigns
// to or takes the address of, and records that those of other packages are unknown.
func (c *checker) changedGlobals() map[*types.Var]bool {
	changed := make(map[*types.Var]bool)
	note := func(e ast.Expr) {
		for {
			if v := c.variable(e); v != nil {
				changed[v], c.globals[v] = true, nil
				return
			}
			switch inner := ast.Unparen(e).(type) {
			case *ast.SelectorExpr:
				e = inner.X
			case *ast.StarExpr:
				e = inner.X
			default:
				return
			}
		}
	}
	for _, file := range c.pass.Files {
		for n := range ast.Preorder(file) {
			switch n := n.(type) {
			case *ast.AssignStmt:
				for _, lhs := range n.Lhs {
					note(lhs)
				}
			case *ast.UnaryExpr:
				if n.Op == token.AND {
					note(n.X)
				}
			}
		}
	}
	return changed
}

// variable returns the package-level variable that e names, or nil.
func (c *checker) variable(e ast.Expr) *types.Var {
	id, _ := ast.Unparen(e).(*ast.Ident)
	if sel, ok := ast.Unparen(e).(*ast.SelectorExpr); ok {
		id = sel.Sel
	}
	if v, ok := c.pass.TypesInfo.Uses[id].(*types.Var); ok && v.Pkg() != nil && v.Parent() == v.Pkg().Scope() {
		return v
	}
	return nil
}

// maker returns what is known of the function that e calls, if any.
func (c *checker) maker(e ast.Expr) model.API {
	if call, ok := ast.Unparen(e).(*ast.CallExpr); ok {
		if fn := typeutil.StaticCallee(c.pass.TypesInfo, call); fn != nil {
			return model.Lookup(fn)
		}
	}
	return model.API{}
}

// evaluate returns the Result that the initialiser e makes, or nil.
func (c *checker) evaluate(e ast.Expr) *summary.Global {
	if other := c.variable(e); other != nil {
		return c.global(other)
	}
	if addr, ok := ast.Unparen(e).(*ast.UnaryExpr); ok && addr.Op == token.AND {
		e = addr.X
	}
	lit, ok := ast.Unparen(e).(*ast.CompositeLit)
	if !ok {
		return nil
	}
	g := done()
	for name, value := range model.ResultFields(c.pass.TypesInfo, lit) {
		switch k := c.pass.TypesInfo.Types[value].Value; {
		case name == model.DelayField && (k == nil || constant.Sign(k) > 0):
			g.Delay.May = domain.Positive
			if k != nil {
				g.DelayText = summary.FormatDelay(k.ExactString())
			}
		case name == model.RequeueField && k == nil:
			g.Requeue.May |= domain.Positive
		case name == model.RequeueField && constant.BoolVal(k):
			g.Requeue.May = domain.Positive
		}
	}
	return g
}
