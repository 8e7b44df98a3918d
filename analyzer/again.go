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
