package analyzer

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"

	"github.com/reconcilelint/reconcilelint/internal/check/apierror"
	"github.com/reconcilelint/reconcilelint/internal/controller"
	"github.com/reconcilelint/reconcilelint/internal/finding"
)

func nilError(r *reporter) {
	for _, n := range r.APIError.Nils {
		meant := cmp.Or(n.Other, "the error of "+cmp.Or(n.Meant.Callee, "another call"))
		i := issue{at: r.syntax(n.Pos), callee: cmp.Or(n.Meant.Callee, n.By), path: []step{at(n.Meant.Pos, "this can fail")}}
		switch n.Use {
		case apierror.Wrapped:
			i.message = fmt.Sprintf("%s is always nil here, so %s returns nil and the failure reads as success", n.Var, n.By)
			i.strict = n.Defensive
			advice := "make a new error, as with errors.New or fmt.Errorf"
			if n.Other != "" {
				advice = "wrap " + n.Other + " instead"
			}
			i.path = append(i.path, at(cmp.Or(n.Return, n.Pos), "the error made here is nil; %s", advice))
		case apierror.Returned:
			i.message = fmt.Sprintf("%s is always nil here, but is returned from the branch for %s", n.Var, meant)
			i.path = append(i.path, at(n.Return, "this reports success; return %s instead", meant))
			i.strict = r.returnsBeside(n.Return, n.Other)
		case apierror.Tested:
			i.message = fmt.Sprintf("%s is tested in place of %s, so a failure of %s goes unseen", n.Var, cmp.Or(n.Other, "the new error"), n.Meant.Callee)
			i.path = append(i.path, at(n.Pos, "this tests an older error; test %s instead", meant))
		case apierror.Printed:
			i.message = fmt.Sprintf("%s is always nil here, but is logged in place of %s, so a failure of %s goes unseen", n.Var, n.Other, n.Meant.Callee)
			i.path = append(i.path, at(n.Pos, "this logs an older error, and the function goes on; return %s, or gather it with errors.Join", n.Other))
			if n.Requeues {
				i.verdict = controller.Verdict{Impact: finding.Unknown, Reason: "the function goes on to ask for a requeue, but the next pass may take the write for done"}
			}
		}
		i.strict = i.strict || r.supportsTests()
		r.report(i)
	}
}

// returnsBeside reports whether the return at pos hands on the variable of that name in another result than its error:
//
//	if invalid != nil { return conditionFor(invalid), err }
func (r *reporter) returnsBeside(pos token.Pos, name string) bool {
	ret, ok := r.syntax(pos).(*ast.ReturnStmt)
	if !ok || len(ret.Results) == 0 {
		return false
	}
	for _, result := range ret.Results[:len(ret.Results)-1] {
		for n := range ast.Preorder(result) {
			if id, ok := n.(*ast.Ident); ok && id.Name == name {
				return true
			}
		}
	}
	return false
}
