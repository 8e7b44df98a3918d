package analyzer

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ast/edge"

	"github.com/reconcilelint/reconcilelint/internal/check/requeue"
	"github.com/reconcilelint/reconcilelint/internal/model"
)

// askedAgain returns the calls whose answer is dropped, but whose question is put again later, and the answer then kept:
//
//	if expired, _ := expiry(app); expired { ... }
//	_, left := expiry(app)
func (r *reporter) askedAgain() map[token.Pos]bool {
	type loss struct {
		pos   token.Pos
		cause requeue.Cause
	}
	lost := make(map[loss]bool)
	for _, d := range r.Requeue.Drops {
		lost[loss{d.Pos, d.Cause}] = true
	}
	again := make(map[token.Pos]bool)
	for _, d := range r.Requeue.Drops {
		if r.isQuestion(d) {
			last := r.repeatsOf(d.Pos).last
			again[d.Pos] = last > d.Pos && !lost[loss{last, d.Cause}]
		}
	}
	return again
}

// isQuestion reports whether the call of d returns a bare delay, or is of a method with no arguments.
func (r *reporter) isQuestion(d requeue.Drop) bool {
	call, ok := r.syntax(d.Pos).(*ast.CallExpr)
	if !ok {
		return false
	}
	results, _ := r.pass.TypesInfo.TypeOf(call).(*types.Tuple)
	hasDelay := slices.ContainsFunc(slices.Collect(results.Variables()), func(v *types.Var) bool { return model.IsDuration(v.Type()) })
	method, _ := call.Fun.(*ast.SelectorExpr)
	isGetter := r.pass.TypesInfo.Selections[method] != nil && len(call.Args) == 0
	return hasDelay && d.Cause == requeue.NeverBound || isGetter && d.Cause == requeue.OnlyOnError
}

// isPutOff reports whether a flag in the carrier of d lets the function go on, to a later call of the same helper:
//
//	req := run(addPods)
//	if req != nil && !req.later { return req.Out() }
//	for _, step := range steps { req := run(step); ... }
func (r *reporter) isPutOff(d requeue.Drop) bool {
	decl := r.declAt(d.Pos)
	call, ok := r.syntax(d.Pos).(*ast.CallExpr)
	if !ok || decl == nil || !d.Carried || d.Cause != requeue.Tested {
		return false
	}
	flagged := false
	for n := range ast.Preorder(decl) {
		switch n := n.(type) {
		case *ast.BinaryExpr:
			flagged = flagged || n.Pos() > d.Pos && n.Op == token.LAND && types.ExprString(n.X) == d.Var+" != nil" && isFieldOf(n.Y, d.Var)
		case *ast.CallExpr:
			if flagged && types.ExprString(n.Fun) == types.ExprString(call.Fun) {
				return true
			}
		}
	}
	return false
}

// isFieldOf reports whether cond is a field of the variable of that name, or its negation.
func isFieldOf(cond ast.Expr, name string) bool {
	if not, ok := cond.(*ast.UnaryExpr); ok {
		cond = not.X
	}
	field, ok := cond.(*ast.SelectorExpr)
	return ok && types.ExprString(field.X) == name
}

// repeats describes the calls of one declaration that read the same.
type repeats struct {
	last     token.Pos
	deferred bool // one of them is
}

// repeatsOf describes the calls that read like the one at pos, itself included.
func (r *reporter) repeatsOf(pos token.Pos) repeats {
	if r.repeats[pos] == nil {
		r.repeats[pos] = new(repeats) // for what is no call, or in no function
		if decl := r.declAt(pos); decl != nil {
			r.indexRepeats(decl)
		}
	}
	return *r.repeats[pos]
}

func (r *reporter) indexRepeats(decl *ast.FuncDecl) {
	byText := make(map[string]*repeats)
	root, _ := r.src.inspector.Root().FindNode(decl)
	for cur := range root.Preorder((*ast.CallExpr)(nil)) {
		call := cur.Node().(*ast.CallExpr)
		text := types.ExprString(call)
		if byText[text] == nil {
			byText[text] = new(repeats)
		}
		same := byText[text]
		same.last, same.deferred = call.Lparen, same.deferred || cur.ParentEdgeKind() == edge.DeferStmt_Call
		r.repeats[call.Lparen] = same
	}
}
