package trace

import (
	"go/types"
	"maps"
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
		if !slices.ContainsFunc(fn.Blocks, endsEarly) {
			maps.Copy(found, body)
		}
	}
	return found
}

// awaitsTick reports whether instr is a select that can wait for a time.
func awaitsTick(instr ssa.Instruction) bool {
	choice, ok := instr.(*ssa.Select)
	return ok && choice.Blocking && slices.ContainsFunc(choice.States, func(s *ssa.SelectState) bool {
		channel, ok := s.Chan.Type().Underlying().(*types.Chan)
		return ok && channel.Elem().String() == "time.Time"
	})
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
