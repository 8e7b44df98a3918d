package flow

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/trace"
)

func (w *walker) noteDecider(o *origin, branch *ssa.If) {
	if !slices.Contains(w.seen.deciders[o.instr], branch) {
		w.seen.deciders[o.instr] = append(w.seen.deciders[o.instr], branch)
	}
}

// siblingDecides reports whether the function returns the Result from o under
// a test of another result of that call, as in "if !ready { return res, nil }".
// The Result then means something only in that case.
func (w *walker) siblingDecides(o *origin) bool {
	branches := w.seen.deciders[o.instr]
	if len(branches) == 0 {
		return false
	}
	result := o.site.Result(targetOf(o.site, o.outcome).Result)
	if result == nil || bindingOf(result) == nil {
		return false
	}
	variable := trace.VariableAt(bindingOf(result).Addr)
	return variable != nil && slices.ContainsFunc(branches, func(branch *ssa.If) bool {
		return slices.ContainsFunc(branch.Block().Succs, func(succ *ssa.BasicBlock) bool { return w.returnIn(succ, variable) != nil })
	})
}
