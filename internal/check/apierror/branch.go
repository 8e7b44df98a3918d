package apierror

import (
	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/model"
	"github.com/reconcilelint/reconcilelint/internal/trace"
)

// branches finds the branches of one sort that blocks lie in.
// It remembers, since in a long function every block has many dominators.
type branches struct {
	starts    func(test, arm *ssa.BasicBlock) bool
	innermost map[*ssa.BasicBlock]*ssa.BasicBlock
}

func newBranches(starts func(test, arm *ssa.BasicBlock) bool) branches {
	return branches{starts, make(map[*ssa.BasicBlock]*ssa.BasicBlock)}
}

// around returns the start of the innermost branch that block lies in, or nil.
func (b branches) around(block *ssa.BasicBlock) *ssa.BasicBlock {
	if block == nil || len(block.Preds) == 1 && b.starts(block.Preds[0], block) {
		return block
	}
	start, ok := b.innermost[block]
	if !ok {
		start = b.around(block.Idom())
		b.innermost[block] = start
	}
	return start
}

// isFailure reports whether arm is where test leads with an error that is not nil.
func isFailure(test, arm *ssa.BasicBlock) bool {
	_, failed := nilTest(test)
	return failed == arm
}

// InFailure returns a function that reports whether a block lies in the branch for an error that it returns.
func InFailure() func(*ssa.BasicBlock) bool {
	failures := newBranches(isFailure)
	return func(block *ssa.BasicBlock) bool {
		ret, ok := block.Instrs[len(block.Instrs)-1].(*ssa.Return)
		return ok && failures.around(block) != nil && returned(ret) != nil && !isNil(returned(ret))
	}
}

// isRefusal reports whether arm is for a kind of error, such as Invalid, after which the work does not go on.
func (c *checker) isRefusal(test, arm *ssa.BasicBlock) bool {
	cond, ok := trace.Condition(test).(*ssa.Call)
	if !ok || test.Succs[0] != arm {
		return false
	}
	call := c.Call(cond)
	return call != nil && call.Role == model.TestReason && call.Reason != "NotFound" && call.Reason != "AlreadyExists"
}

// enclosingFailure returns the error of any kind whose branch block lies in, and the start of that branch.
func (c *checker) enclosingFailure(block *ssa.BasicBlock) (ssa.Value, *ssa.BasicBlock) {
	failed := c.failures.around(block)
	if failed == nil {
		return nil, nil
	}
	err, _ := nilTest(failed.Preds[0])
	// if err != nil { if apierrors.IsNotFound(err) { ... } }
	for variable := readVariable(err); variable != nil && block != failed; {
		if block = block.Idom(); c.tests(block, variable) {
			return nil, nil
		}
	}
	return err, failed
}
