package flow

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/domain"
	"github.com/reconcilelint/reconcilelint/internal/trace"
)

// A tally is a place whose value the walk does not know exactly, such as a map
// or a count, and by which a branch decides whether the function comes back:
//
//	if !res.IsZero() { pending[name] = true }
//	...
//	if len(pending) > 0 { return ctrl.Result{RequeueAfter: d}, nil }
//
// The walk takes both arms of the second test, though the first may rule one out.
type tally struct {
	branch *ssa.BasicBlock
	writes []ssa.Instruction
}

type tallies []tally

// findTallies is given the routes to the returns that drop a requeue.
func (w *walker) findTallies(route []hop) tallies {
	drops := make([]bool, len(w.Func.Blocks))
	for _, n := range w.nodes {
		if block := n.at.block; block != nil && block.Parent() == w.Func && route[n.index].exit != nil {
			drops[block.Index] = true
		}
	}
	var found tallies
	for _, block := range w.Func.Blocks {
		if cond := trace.Condition(block); cond != nil && drops[block.Succs[0].Index] != drops[block.Succs[1].Index] {
			for _, place := range trace.Read(cond, w.IsCore) {
				if writes := w.writes()[place]; len(writes) > 0 {
					found = append(found, tally{block, writes})
				}
			}
		}
	}
	return found
}

// findWrites returns the instructions that change each place in a way that the walk does not follow exactly.
func (w *walker) findWrites() map[trace.Place][]ssa.Instruction {
	found := make(map[trace.Place][]ssa.Instruction)
	trace.Instructions(w.Func, func(instr ssa.Instruction) {
		for _, place := range trace.Written(instr) {
			if !w.isExact(instr) {
				found[place] = append(found[place], instr)
			}
		}
	})
	return found
}

// isExact reports whether the walk knows just what instr stores, and where.
func (w *walker) isExact(instr ssa.Instruction) bool {
	store, ok := instr.(*ssa.Store)
	if !ok {
		return false
	}
	if field, ok := store.Addr.(*ssa.FieldAddr); ok {
		return w.IsCore(field.X)
	}
	variable, ok := trace.Cell(store.Addr).(*ssa.Alloc)
	if !ok || !w.Tracks(variable) {
		return false
	}
	_, constant := store.Val.(*ssa.Const)
	return constant || w.Layout(store.Val.Type())[0].Class == domain.BoolLeaf
}

// answer reports whether a test of o on the given path bears on a tally that the path then passes.
func (ts tallies) answer(o *origin, path *witness) bool {
	for _, m := range path.marks {
		if m.kind != tested || m.origin != o {
			continue
		}
		for _, t := range ts {
			if trace.Dominates(t.branch, path.ret.Block()) && !trace.Dominates(t.branch, m.instr.Block()) &&
				slices.ContainsFunc(t.writes, func(write ssa.Instruction) bool { return t.governs(m.instr, write) }) {
				return true
			}
		}
	}
	return false
}

// governs reports whether instr lies between test and the branch that it leads to,
// or in an arm of that branch which ends before t is read.
func (t tally) governs(test, instr ssa.Instruction) bool {
	block := test.Block()
	if instr.Block() == block {
		return slices.Index(block.Instrs, instr) > slices.Index(block.Instrs, test)
	}
	for trace.ContinuesCondition(block) {
		block = block.Idom() // to where the && or || begins
	}
	return slices.ContainsFunc(block.Dominees(), func(arm *ssa.BasicBlock) bool {
		merges := slices.ContainsFunc(arm.Preds, func(pred *ssa.BasicBlock) bool { return len(pred.Succs) == 1 })
		return !merges && trace.Dominates(arm, instr.Block()) && !trace.Dominates(arm, t.branch)
	})
}
