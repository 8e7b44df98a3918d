package requeue

import (
	"slices"
	"sync"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/interp"
	"github.com/reconcilelint/reconcilelint/internal/trace"
)

// A record is a place, such as a count or a set, in which the function notes a
// requeue that it has tested, and by which it later decides whether to come back:
//
//	if !res.IsZero() { continue }
//	ready++
//	...
//	if ready < len(items) { return ctrl.Result{RequeueAfter: d}, nil }
//
// If the walk cannot compute what is written there, the requeue has left its
// sight, as it does when the Result itself is stored.
type record struct {
	branch *ssa.BasicBlock   // which reads it
	writes []ssa.Instruction // which the walk cannot compute
}

type records []record

// findRecords is given the routes to the returns that drop a requeue.
func (c *checker) findRecords(route []hop) records {
	drops := make([]bool, len(c.Func.Blocks))
	for _, n := range c.Nodes {
		if block := n.At.Block; block != nil && block.Parent() == c.Func && route[n.Index].exit != nil {
			drops[block.Index] = true
		}
	}
	writes := sync.OnceValue(c.inexactWrites)
	var found records
	for _, block := range c.Func.Blocks {
		cond := trace.Condition(block)
		if cond == nil || drops[block.Succs[0].Index] == drops[block.Succs[1].Index] {
			continue
		}
		r := record{branch: block}
		for _, read := range trace.Inputs(cond, c.IsCore) {
			for _, w := range writes()[read.Root] {
				// A condition that is given a pointer may read all that lies behind it.
				if w.Path == read || w.Changes(read) || read.Changes(w.Path) {
					r.writes = append(r.writes, w.instr)
				}
			}
		}
		if r.writes != nil {
			found = append(found, r)
		}
	}
	return found
}

type write struct {
	trace.Path
	instr ssa.Instruction
}

// inexactWrites returns, by the root of their path, the writes whose value the walk does not know.
func (c *checker) inexactWrites() map[ssa.Value][]write {
	found := make(map[ssa.Value][]write)
	trace.Instructions(c.Func, func(instr ssa.Instruction) {
		if !c.IsExact(instr) {
			for _, path := range c.Effects.Writes(instr) {
				found[path.Root] = append(found[path.Root], write{path, instr})
			}
		}
	})
	return found
}

// carry reports whether a test of o on the given path bears on a record that the path then reads.
func (rs records) carry(o *interp.Origin, path *witness) bool {
	for _, m := range path.marks {
		if m.Kind != interp.Tested || m.Origin != o {
			continue
		}
		for _, r := range rs {
			if trace.Dominates(r.branch, path.exit.Return.Block()) && !trace.Dominates(r.branch, m.Instr.Block()) &&
				slices.ContainsFunc(r.writes, func(write ssa.Instruction) bool { return r.governs(m.Instr, write) }) {
				return true
			}
		}
	}
	return false
}

// governs reports whether instr lies between test and the branch that it leads to,
// or in an arm of that branch which ends before r is read.
func (r record) governs(test, instr ssa.Instruction) bool {
	block := test.Block()
	if instr.Block() == block {
		return slices.Index(block.Instrs, instr) > slices.Index(block.Instrs, test)
	}
	for trace.ContinuesCondition(block) {
		block = block.Idom() // to where the && or || begins
	}
	return slices.ContainsFunc(block.Dominees(), func(arm *ssa.BasicBlock) bool {
		merges := slices.ContainsFunc(arm.Preds, func(pred *ssa.BasicBlock) bool { return len(pred.Succs) == 1 })
		return !merges && trace.Dominates(arm, instr.Block()) && !trace.Dominates(arm, r.branch)
	})
}
