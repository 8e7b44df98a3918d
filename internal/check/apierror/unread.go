package apierror

import (
	"cmp"
	"go/token"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/domain"
	"github.com/reconcilelint/reconcilelint/internal/model"
	"github.com/reconcilelint/reconcilelint/internal/plan"
	"github.com/reconcilelint/reconcilelint/internal/summary"
	"github.com/reconcilelint/reconcilelint/internal/trace"
)

// findUnread looks for an error from any source that is assigned, and that no path then reads or returns.
// Nobody handles an error in that way on purpose.
func (c *checker) findUnread(explained map[token.Pos]bool) {
	if c.Own.Err < 0 {
		return
	}
	for _, call := range c.Reached {
		variable := variableOf(call)
		if variable == nil || variable.Heap || explained[call.Pos()] || call.Role != model.Unknown && !call.Verb.Writes() || isCarried(call) ||
			slices.ContainsFunc(call.Targets, func(t plan.Target) bool {
				return !slices.ContainsFunc(t.Outcomes, func(o summary.Outcome) bool { return o.Outputs[t.Err].May != domain.Zero })
			}) || c.handlesAnotherError(call) && !returnsNilAfter(call) {
			continue
		}
		if call.Role == model.Unknown && call.Targets == nil && !call.IsInvoke() && !call.IsOperation() && call.Signature().Results().Len() > 1 {
			continue // a library's parser, say, would fail again
		}
		if c.isJudgedByValue(call) {
			continue
		}
		d := Drop{From: APICall{Pos: call.Pos(), Callee: call.Name}, HasError: true, NotAPI: call.Role == model.Unknown}
		switch overwrite, read := nextUse(variable, call.Instr); {
		case !read && overwrite.IsValid():
			d.Cause, d.At = Overwritten, overwrite
		case !read:
			d.Cause = NeverRead
		default:
			if d.Cause, d.At = Inverted, invertedTest(call, variable); !d.At.IsValid() {
				continue
			}
		}
		c.faults.Drops = append(c.faults.Drops, d)
	}
}

// returnsNilAfter reports whether the block of call ends by reporting success, so that no other error goes on.
func returnsNilAfter(call *plan.Call) bool {
	instrs := call.Instr.Block().Instrs
	ret, ok := instrs[len(instrs)-1].(*ssa.Return)
	return ok && len(ret.Results) == 1 && isNil(returned(ret))
}

// invertedTest returns the position of the return in this slip, which is no way to write a fallback:
//
//	if res, err := step(); !res.IsZero() || err == nil { return res, err }
func invertedTest(call *plan.Call, variable *ssa.Alloc) token.Pos {
	for _, second := range call.Instr.Block().Succs {
		err, failed := nilTest(second)
		if !trace.ContinuesCondition(second) || readVariable(err) != variable || failed == second.Succs[0] {
			continue
		}
		arm := second.Succs[0]
		if ret, ok := arm.Instrs[len(arm.Instrs)-1].(*ssa.Return); ok && len(arm.Preds) == 2 && readVariable(returned(ret)) == variable {
			return ret.Pos()
		}
	}
	return token.NoPos
}

// nextUse returns where variable, which call sets, is set again, and whether any path reads it before.
func nextUse(variable *ssa.Alloc, call ssa.Instruction) (overwrite token.Pos, read bool) {
	uses := make(map[ssa.Instruction]bool)
	for _, use := range *variable.Referrers() {
		uses[use] = true
	}
	isUse := func(instr ssa.Instruction) bool { return uses[instr] }
	block := call.Block()
	after := block.Instrs[slices.Index(block.Instrs, call):]
	after = after[slices.IndexFunc(after, isUse)+1:] // past the assignment

	seen := make(map[*ssa.BasicBlock]bool)
	for work := [][]ssa.Instruction{after}; len(work) > 0; work = work[1:] {
		instrs := work[0]
		if i := slices.IndexFunc(instrs, isUse); i >= 0 {
			store, ok := instrs[i].(*ssa.Store)
			if !ok || store.Addr != variable {
				return token.NoPos, true
			}
			overwrite = cmp.Or(overwrite, store.Pos())
			continue
		}
		for _, succ := range instrs[0].Block().Succs {
			if !seen[succ] {
				seen[succ], work = true, append(work, succ.Instrs)
			}
		}
	}
	return overwrite, false
}
