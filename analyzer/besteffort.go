package analyzer

import (
	"go/token"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/go/ast/edge"

	"github.com/reconcilelint/reconcilelint/internal/check/apierror"
	"github.com/reconcilelint/reconcilelint/internal/finding"
	"github.com/reconcilelint/reconcilelint/internal/model"
)

// This file tells the dropped errors that are mostly bugs from those that are mostly best effort.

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
	switch {
	case r.isOutsideAPass(d), r.isChore(d):
		return true
	case r.Secondary()[r.FuncAt(pos)]:
		return true // the other error brings the retry
	case d.HasVerdict && !d.HasError:
		return true // its callers may come back until it says "done"
	}
	switch d.Cause {
	case apierror.Discarded:
		return d.Subject == apierror.Read || d.Routine || d.Scratch || !r.isBareCall(pos) || r.repeatsOf(pos).deferred
	case apierror.Ignored:
		return d.Subject < apierror.Deletion || r.isExcused(pos, d.At) // "if err == nil" asks whether an object exists
	case apierror.Logged:
		return d.Subject == apierror.Read && (d.Cached || !d.Direct || d.Routine || !d.HasError) || r.isExcused(pos, d.At) || r.saysItGoesOn(pos, d.At)
	}
	return false
}

// isOutsideAPass reports whether d may lie in code whose error no queue would get.
func (r *reporter) isOutsideAPass(d apierror.Drop) bool {
	place := r.literalAt(d.From.Pos)
	switch {
	case !d.HasError && (place == edge.CallExpr_Args || place == edge.GoStmt_Call):
		return true // a scheduler, say, takes no error and calls again; a goroutine outlives the pass
	case d.Step, r.View.Runs(r.FuncAt(d.From.Pos)):
		return false
	case !d.HasError, r.servesNoQueue():
		return true // it may serve a command, a webhook, a test, a timer or an event handler
	case !d.Direct:
		return d.Cause == apierror.Logged || d.Cause == apierror.Ignored
	}
	// A failed Create leaves something missing, whoever has asked for it.
	return d.Cause == apierror.Logged && !d.Creates && !slices.ContainsFunc(r.pass.Pkg.Imports(), model.HasQueue)
}

// These match the names of functions whose work nothing waits for.
var (
	legacy  = regexp.MustCompile(`(?i)(remove|delete|clean)\w*(legacy|deprecated|obsolete)`)
	tidying = regexp.MustCompile(`(?i)(remove|delete|clean)\w*(unused|stale|orphan)|prune|purge|annotat|ownerref|adopt`)
)

// isChore reports whether the call of d only tidies up, so that a later pass or the garbage collector may as well.
func (r *reporter) isChore(d apierror.Drop) bool {
	isFinal := func() bool { return r.View.IsCleanUp(r.FuncAt(d.From.Pos)) }
	callee := d.From.Callee[strings.LastIndexByte(d.From.Callee, '.')+1:]
	if d.Cause == apierror.Logged && (d.Scratch || tidying.MatchString(callee) && !isFinal()) {
		return true
	}
	return d.Subject == apierror.Deletion && (!d.HasError && !isFinal() || r.isLegacy(d.From.Pos, callee))
}

// isLegacy reports whether callee, or the function that calls it at pos, is named for what older versions have left.
func (r *reporter) isLegacy(pos token.Pos, callee string) bool {
	fn := r.declAt(pos)
	return legacy.MatchString(callee) || fn != nil && legacy.MatchString(fn.Name.Name)
}

// isBareCall reports whether the call at pos is a statement. An assignment to _ shows that its author knew.
func (r *reporter) isBareCall(pos token.Pos) bool {
	call := r.syntax(pos)
	cur, ok := r.src.inspector.Root().FindByPos(call.Pos(), call.End())
	return ok && cur.ParentEdgeKind() == edge.ExprStmt_X
}
