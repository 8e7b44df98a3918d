package analyzer

import (
	"cmp"
	"go/ast"
	"go/token"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/check/apierror"
)

func droppedError(r *reporter) {
	for _, d := range r.APIError.Drops {
		how, where := describeDrop(d)
		success := "this reports success; return the error, or gather it with errors.Join and return that"
		if !d.HasError {
			success = "this returns as if all were done; give the function an error result and pass it on"
		}
		i := issue{
			at: r.syntax(d.Pos()), callee: d.From.Callee, stake: waiting(d.From.Wait),
			message: "API error from " + d.From.Callee + " " + how + ", so it is not retried",
			path: []step{
				at(d.From.Pos, "this can fail temporarily, as with a timeout"),
				at(d.At, "%s", where),
				at(cmp.Or(d.Return, r.endOfFunc(d.From.Pos)), "%s", success),
			},
		}
		if d.NotAPI {
			i.message, i.path[0].message = strings.TrimPrefix(i.message, "API "), "this can fail"
			i.path[2].message = "test the error straight after the call"
		}
		i.strict, i.least, i.stake.MayPoll = r.mayBeMeant(d), leastImpact(d), d.MayPoll
		r.report(i)
	}
	for _, s := range r.APIError.Swallows {
		if isLookUp(s) {
			r.reportSwallow(s)
		}
	}
}

// describeDrop words the cause of d for the message, and for the step where it shows.
func describeDrop(d apierror.Drop) (how, where string) {
	switch d.Cause {
	case apierror.Discarded:
		return "is discarded", ""
	case apierror.Ignored:
		return "is tested and then left behind", ""
	case apierror.Logged:
		return "is only logged", "it is logged here, and the function goes on"
	case apierror.FallsThrough:
		return "is tested for one kind, and any other falls through", "an error of another kind gets past this test"
	case apierror.OneSided:
		return "is returned on only some paths", "it is returned here"
	case apierror.Inverted:
		return "is returned only when it is nil", "it is returned here, under a test for nil"
	case apierror.Overwritten:
		return "is overwritten before it is returned", "this overwrites it"
	case apierror.OverwrittenInLoop:
		return "is overwritten by the next turn of the loop", ""
	case apierror.OverwrittenInDefer:
		return "is overwritten by a deferred function", "this runs after the return, and overwrites it; join the two errors"
	}
	return "is stored where nothing reads it", ""
}

// endOfFunc returns the closing brace of the innermost function that holds pos.
func (r *reporter) endOfFunc(pos token.Pos) token.Pos {
	if cur, ok := r.src.cursorAt(pos); ok {
		for fn := range cur.Enclosing((*ast.FuncDecl)(nil), (*ast.FuncLit)(nil)) {
			return fn.Node().End() - 1
		}
	}
	return token.NoPos
}
