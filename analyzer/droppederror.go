package analyzer

import (
	"cmp"
	"go/ast"
	"go/token"
	"strings"

	"golang.org/x/tools/go/ast/edge"

	"github.com/reconcilelint/reconcilelint/internal/check/apierror"
	"github.com/reconcilelint/reconcilelint/internal/finding"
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
		i.strict, i.least = r.mayBeMeant(d), leastImpact(d)
		r.report(i)
	}
	for _, s := range r.APIError.Swallows {
		if isLookUp(s) {
			r.reportSwallow(s)
		}
	}
}

// leastImpact returns the impact from which d is more often a bug than not.
func leastImpact(d apierror.Drop) finding.Impact {
	switch d.Cause {
	case apierror.Logged:
		if d.Subject < apierror.Deletion || d.Routine {
			return finding.Stuck
		}
		if !d.Direct {
			return finding.Unknown // whoever logs the failure of a whole step counts on the poll
		}
	case apierror.FallsThrough, apierror.OneSided:
		if d.Subject == apierror.Read && !d.Probes {
			return finding.Stuck
		}
	case apierror.Discarded, apierror.Ignored:
		return finding.Unknown
	}
	return finding.Minor
}

// mayBeMeant reports whether d is of a kind that is as often best effort as wrong.
func (r *reporter) mayBeMeant(d apierror.Drop) bool {
	pos := d.From.Pos
	if place := r.literalAt(pos); !d.HasError && (place == edge.CallExpr_Args || place == edge.GoStmt_Call) {
		return true // a scheduler, say, takes no error and calls again; a goroutine outlives the pass
	}
	if !d.Step && !r.View.Runs(r.FuncAt(pos)) && (!d.HasError || r.servesNoQueue() || d.Cause == apierror.Logged && !d.Direct) {
		return true // it may serve a command, a webhook, a test, a timer or an event handler, which have no queue
	}
	if r.Secondary()[r.FuncAt(pos)] {
		return true // the other error brings the retry
	}
	if d.HasVerdict && !d.HasError {
		return true // its callers may come back until it says "done"
	}
	if d.Subject == apierror.Deletion && (!d.HasError && !r.View.IsCleanUp(r.FuncAt(pos)) || r.isLegacy(pos, d.From.Callee)) {
		return true // a later pass, or the garbage collector, gets what is left over
	}
	switch d.Cause {
	case apierror.Discarded:
		return d.Subject == apierror.Read || d.Routine || !r.isBareCall(pos) || r.repeatsOf(pos).deferred
	case apierror.Ignored:
		return d.Subject < apierror.Deletion || r.isExcused(pos, d.At) // "if err == nil" asks whether an object exists
	case apierror.Logged:
		return d.Subject == apierror.Read && (!d.Direct || d.Routine || !d.HasError) || r.isExcused(pos, d.At)
	}
	return false
}

// isBareCall reports whether the call at pos is a statement. An assignment to _ shows that its author knew.
func (r *reporter) isBareCall(pos token.Pos) bool {
	call := r.syntax(pos)
	cur, ok := r.src.inspector.Root().FindByPos(call.Pos(), call.End())
	return ok && cur.ParentEdgeKind() == edge.ExprStmt_X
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
