package trace

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"
)

// OnTick returns the blocks of fn that run again at each tick of a clock, until a channel says to stop:
//
//	for {
//		select {
//		case <-ctx.Done():
//			return
//		case <-ticker.C:
//			sweep(ctx)
//		}
//	}
func OnTick(fn *ssa.Function) map[*ssa.BasicBlock]bool {
	found := make(map[*ssa.BasicBlock]bool)
	for _, header := range fn.Blocks {
		if !slices.ContainsFunc(header.Instrs, awaitsTick) {
			continue
		}
		body := Loop(header)
		endsEarly := func(b *ssa.BasicBlock) bool {
			return body[b] && !IsSelectCase(Condition(b)) && slices.ContainsFunc(b.Succs, func(succ *ssa.BasicBlock) bool { return !body[succ] })
		}
		if slices.ContainsFunc(fn.Blocks, endsEarly) {
			continue
		}
		for test := range body {
			if channel := Selected(test); channel != nil && isClock(channel) {
				for b := range body {
					found[b] = found[b] || test.Succs[0].Dominates(b)
				}
			}
		}
	}
	return found
}

func isClock(channel ssa.Value) bool {
	t, ok := channel.Type().Underlying().(*types.Chan)
	return ok && t.Elem().String() == "time.Time"
}

// awaitsTick reports whether instr is a select that can wait for a time.
func awaitsTick(instr ssa.Instruction) bool {
	choice, ok := instr.(*ssa.Select)
	return ok && choice.Blocking && slices.ContainsFunc(choice.States, func(s *ssa.SelectState) bool { return isClock(s.Chan) })
}

// Selected returns the channel of the select's case that block tests for, or nil.
func Selected(block *ssa.BasicBlock) ssa.Value {
	cond := Condition(block)
	if !IsSelectCase(cond) {
		return nil
	}
	compare := cond.(*ssa.BinOp)
	index, ok := compare.Y.(*ssa.Const)
	if choice := compare.X.(*ssa.Extract); ok && choice.Index == 0 {
		return choice.Tuple.(*ssa.Select).States[index.Int64()].Chan
	}
	return nil
}

// IsSelectCase reports whether cond tells the cases of a select apart.
func IsSelectCase(cond ssa.Value) bool {
	if compare, ok := cond.(*ssa.BinOp); ok {
		if index, ok := compare.X.(*ssa.Extract); ok {
			_, ok = index.Tuple.(*ssa.Select)
			return ok
		}
	}
	return false
}
