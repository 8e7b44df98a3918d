package trace

import (
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"
)

// Condition returns the value that block branches on, or nil.
func Condition(block *ssa.BasicBlock) ssa.Value {
	if branch, ok := block.Instrs[len(block.Instrs)-1].(*ssa.If); ok {
		return branch.Cond
	}
	return nil
}

// Phis returns the φ-nodes at the start of block.
func Phis(block *ssa.BasicBlock) []ssa.Instruction {
	n := slices.IndexFunc(block.Instrs, func(instr ssa.Instruction) bool {
		_, phi := instr.(*ssa.Phi)
		return !phi
	})
	return block.Instrs[:n]
}

// Dominates reports whether a and b lie in one function, and every path to b passes a.
func Dominates(a, b *ssa.BasicBlock) bool { return a.Parent() == b.Parent() && a.Dominates(b) }

// Ranks numbers the blocks of fn so that each comes after those that lead to it,
// loops aside, and the body of a loop comes before what follows the loop.
func Ranks(fn *ssa.Function) []int {
	ranks, next := make([]int, len(fn.Blocks)), len(fn.Blocks)
	var visit func(b *ssa.BasicBlock)
	visit = func(b *ssa.BasicBlock) {
		ranks[b.Index] = -1
		for _, succ := range slices.Backward(b.Succs) {
			if ranks[succ.Index] == 0 {
				visit(succ)
			}
		}
		ranks[b.Index], next = next, next-1
	}
	visit(fn.Blocks[0])
	return ranks
}

// ResultStore returns the last store to result i in the block of ret, or nil.
func ResultStore(ret *ssa.Return, i int) *ssa.Store {
	cell := Loaded(ret.Results[i])
	for _, instr := range slices.Backward(ret.Block().Instrs) {
		if store, ok := instr.(*ssa.Store); ok && store.Addr == cell {
			return store
		}
	}
	return nil
}

// Instructions visits every instruction of fn and of the closures inside it.
func Instructions(fn *ssa.Function, visit func(ssa.Instruction)) {
	for _, block := range fn.Blocks {
		for _, instr := range block.Instrs {
			visit(instr)
		}
	}
	for _, anon := range fn.AnonFuncs {
		Instructions(anon, visit)
	}
}

// Declaration returns the declared function that is or encloses fn, or nil.
func Declaration(fn *ssa.Function) *types.Func {
	obj, _ := Outermost(fn).Object().(*types.Func)
	return obj
}

// Encloses reports whether inner is fn, or a closure inside it.
func Encloses(fn, inner *ssa.Function) bool {
	for inner != nil && inner != fn {
		inner = inner.Parent()
	}
	return inner != nil
}

// Outermost returns the function that is or encloses fn, and is no closure.
func Outermost(fn *ssa.Function) *ssa.Function {
	for fn.Parent() != nil {
		fn = fn.Parent()
	}
	return fn
}

// InTest reports whether fn lies in a test file. Some hosts add those to
// the package and others do not, so their mocks must change no finding.
func InTest(fn *ssa.Function) bool {
	if fn == nil {
		return false
	}
	file := fn.Prog.Fset.File(fn.Pos())
	return file != nil && strings.HasSuffix(file.Name(), "_test.go")
}

// IsOptional reports whether the code after block can also be reached without it.
func IsOptional(block *ssa.BasicBlock) bool {
	return slices.ContainsFunc(block.Parent().Blocks, func(b *ssa.BasicBlock) bool {
		return block.Dominates(b) && slices.ContainsFunc(b.Succs, func(succ *ssa.BasicBlock) bool { return !block.Dominates(succ) })
	})
}

// Loop returns the blocks of the loop that starts at header. It is empty if none does.
func Loop(header *ssa.BasicBlock) map[*ssa.BasicBlock]bool {
	body := make(map[*ssa.BasicBlock]bool)
	for work := slices.Clone(header.Preds); len(work) > 0; work = work[1:] {
		if b := work[0]; header.Dominates(b) && !body[b] {
			body[b], work = true, append(work, b.Preds...)
		}
	}
	return body
}

// LeadingTo returns the given blocks, and all from which one of them can be reached.
func LeadingTo(blocks ...*ssa.BasicBlock) map[*ssa.BasicBlock]bool {
	leading := make(map[*ssa.BasicBlock]bool)
	for work := slices.Clone(blocks); len(work) > 0; work = work[1:] {
		if b := work[0]; !leading[b] {
			leading[b], work = true, append(work, b.Preds...)
		}
	}
	return leading
}

// FollowsLoop reports whether block is the code after a loop.
func FollowsLoop(block *ssa.BasicBlock) bool {
	return slices.ContainsFunc(block.Preds, func(pred *ssa.BasicBlock) bool {
		return Condition(pred) != nil && pred.Succs[1] == block && Loop(pred)[pred]
	})
}

// Pos returns the position of instr or, for an implicit conversion or the like, of the next one that has a position.
func Pos(instr ssa.Instruction) token.Pos {
	instrs := instr.Block().Instrs
	for _, next := range instrs[slices.Index(instrs, instr):] {
		if next.Pos().IsValid() {
			return next.Pos()
		}
	}
	return token.NoPos
}

// IsInLoop reports whether block may run again in one call of its function.
func IsInLoop(block *ssa.BasicBlock) bool {
	for header := block; header != nil; header = header.Idom() {
		if Loop(header)[block] {
			return true
		}
	}
	return false
}
