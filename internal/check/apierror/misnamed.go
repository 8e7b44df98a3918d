package apierror

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/interp"
	"github.com/reconcilelint/reconcilelint/internal/model"
	"github.com/reconcilelint/reconcilelint/internal/plan"
	"github.com/reconcilelint/reconcilelint/internal/trace"
)

// printedError returns the variable of the only error that call logs, or turns into text. It may be nil.
func printedError(call *plan.Call) *ssa.Alloc {
	if call.Role != model.Describe && !onlyLogs(call) {
		return nil
	}
	errs := slices.DeleteFunc(slices.Clone(call.Operands), func(v ssa.Value) bool { return !model.IsError(v.Type()) })
	if len(errs) != 1 {
		return nil
	}
	return readVariable(errs[0])
}

// checkLog is given a log call whose error is always nil.
//
//	if patchErr := r.Patch(ctx, job, patch); patchErr != nil { log.Error(err, "cannot patch") }
func (c *checker) checkLog(log *plan.Call) {
	for arm := log.Instr.Block(); arm != nil; arm = arm.Idom() {
		if len(arm.Preds) != 1 {
			continue
		}
		err, failed := nilTest(arm.Preds[0])
		if failed != arm {
			continue
		}
		write := c.callOf(err)
		if write == nil || !c.isOnlyTested(readVariable(err)) || !c.logsAndGoesOn(arm) {
			return
		}
		found := Nil{Pos: log.Pos(), Use: Printed, Var: trace.VariableName(printedError(log)), Requeues: !c.maySucceedAfter(arm)}
		c.setMeant(&found, err)
		// log.Error(err, "cannot patch", "why", err.Error()) is one slip.
		again := slices.ContainsFunc(c.faults.Nils, func(n Nil) bool { return n.Meant == found.Meant })
		if subject, _ := subjectOf(write); subject != Read && !again {
			c.faults.Nils = append(c.faults.Nils, found)
		}
		return
	}
}

// isOnlyTested reports whether the error in variable goes to nothing but tests.
func (c *checker) isOnlyTested(variable *ssa.Alloc) bool {
	if variable == nil {
		return false
	}
	only := true
	for use := range trace.Uses(variable) {
		load, ok := use.(*ssa.UnOp)
		if !ok {
			_, assigns := use.(*ssa.Store)
			only = only && assigns
			continue
		}
		trace.Flow(load, func(use ssa.Instruction, _ ssa.Value) {
			_, compares := use.(*ssa.BinOp)
			only = only && (compares || c.Call(use) != nil && c.Call(use).Role == model.TestReason)
		})
	}
	return only
}

// logsAndGoesOn reports whether the branch that starts at arm neither acts nor returns.
func (c *checker) logsAndGoesOn(arm *ssa.BasicBlock) bool {
	return len(arm.Succs) > 0 && !c.acts(arm) && !slices.ContainsFunc(arm.Dominees(), func(b *ssa.BasicBlock) bool { return !c.logsAndGoesOn(b) })
}

// maySucceedAfter reports whether some path through block ends with no error and no requeue.
func (c *checker) maySucceedAfter(block *ssa.BasicBlock) bool {
	work := slices.DeleteFunc(slices.Clone(c.Nodes), func(n *interp.Node) bool { return n.At.Block != block })
	for seen := make([]bool, len(c.Nodes)); len(work) > 0; work = work[1:] {
		if e := work[0].Exit; e != nil && e.Done && e.MaySucceed() {
			return true
		}
		for _, e := range work[0].Edges {
			if !seen[e.To.Index] {
				seen[e.To.Index], work = true, append(work, e.To)
			}
		}
	}
	return false
}
