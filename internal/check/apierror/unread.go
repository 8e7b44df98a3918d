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
)

// findUnread looks for an error from any source that is assigned, and then overwritten before any path reads it.
// Nobody handles an error in that way on purpose.
func (c *checker) findUnread(explained map[token.Pos]bool) {
	if c.Own.Err < 0 {
		return
	}
	for _, call := range c.Reached {
		variable := variableOf(call)
		if variable == nil || variable.Heap || explained[call.Pos()] || call.Role != model.Unknown ||
			slices.ContainsFunc(call.Targets, func(t plan.Target) bool {
				return !slices.ContainsFunc(t.Outcomes, func(o summary.Outcome) bool { return o.Outputs[t.Err].May != domain.Zero })
			}) || c.handlesAnotherError(call) {
			continue
		}
		if overwrite := overwriteOf(variable, call.Instr); overwrite.IsValid() {
			c.faults.Drops = append(c.faults.Drops, Drop{
				From: APICall{Pos: call.Pos(), Callee: call.Name}, Cause: Overwritten, At: overwrite, HasError: true, NotAPI: true,
			})
		}
	}
}

// overwriteOf returns where variable, which call sets, is set again, provided that no path reads it before.
func overwriteOf(variable *ssa.Alloc, call ssa.Instruction) token.Pos {
	uses := make(map[ssa.Instruction]bool)
	for _, use := range *variable.Referrers() {
		uses[use] = true
	}
	isUse := func(instr ssa.Instruction) bool { return uses[instr] }
	block := call.Block()
	after := block.Instrs[slices.Index(block.Instrs, call):]
	after = after[slices.IndexFunc(after, isUse)+1:] // past the assignment

	var found token.Pos
	seen := make(map[*ssa.BasicBlock]bool)
	for work := [][]ssa.Instruction{after}; len(work) > 0; work = work[1:] {
		instrs := work[0]
		if i := slices.IndexFunc(instrs, isUse); i >= 0 {
			store, ok := instrs[i].(*ssa.Store)
			if !ok || store.Addr != variable {
				return token.NoPos
			}
			found = cmp.Or(found, store.Pos())
			continue
		}
		for _, succ := range instrs[0].Block().Succs {
			if !seen[succ] {
				seen[succ], work = true, append(work, succ.Instrs)
			}
		}
	}
	return found
}
