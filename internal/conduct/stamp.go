package conduct

import (
	"slices"
	"sync"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/model"
	"github.com/reconcilelint/reconcilelint/internal/trace"
)

// readStamps notes the times that every pass puts in a status.
func (f *function) readStamps(steps []step) {
	shortcuts := sync.OnceValue(f.shortcuts)
	var stamps []step
	for _, s := range steps {
		if !slices.ContainsFunc(s.notes, func(n Note) bool { return n.Act == Stamps || n.Act == Saves || n.Act == Restamps }) ||
			!f.isUnconditional(s.Block()) ||
			slices.ContainsFunc(shortcuts(), func(ret *ssa.Return) bool { return !precedes(s.Instruction, ret) }) {
			continue
		}
		stamps = append(stamps, s)
		for _, n := range s.notes {
			if n.Act == Stamps || n.Act == Saves || n.Act == Restamps {
				f.out.add(n)
			}
		}
	}
	for _, s := range stamps {
		for _, later := range stamps {
			stamp, ok := s.note(Stamps)
			save, saves := later.note(Saves)
			if _, deferred := later.Instruction.(*ssa.Defer); ok && saves && stamp.Object == save.Object && (deferred || precedes(s.Instruction, later.Instruction)) {
				stamp.Act, stamp.Cause = Restamps, save.At
				f.out.add(stamp)
			}
		}
	}
}

// isUnconditional reports whether block runs unless the function has returned, or else depends only on a spec.
func (f *function) isUnconditional(block *ssa.BasicBlock) bool {
	if f.phaseOf(block) == deleting {
		return false
	}
	for start := block; block != nil; block = block.Idom() {
		// The b of a || b counts with the arm that it leads to, if any.
		if !trace.IsArm(block) || trace.FollowsIf(block) || trace.FollowsLoop(block) || trace.ContinuesCondition(block) && block != start {
			continue
		}
		if slices.ContainsFunc(testsOf(block), func(t test) bool {
			return t.findsError() || !t.testsError() && !f.isSettled(t) && !trace.IsSelectCase(t.cond)
		}) {
			return false
		}
	}
	return true
}

// isSettled reports whether t reads only what no pass changes.
func (f *function) isSettled(t test) bool {
	inputs := f.inputs(t.cond)
	return len(inputs) > 0 && !slices.ContainsFunc(inputs, func(in Input) bool { return in.Field != "Spec" && in.Field != "DeletionTimestamp" })
}

// shortcuts returns the returns by which a pass may find that there is nothing to do yet, or any more.
func (f *function) shortcuts() []*ssa.Return {
	var found []*ssa.Return
	for _, block := range f.fn.Blocks {
		ret, ok := block.Instrs[len(block.Instrs)-1].(*ssa.Return)
		if !ok || f.phaseOf(block) == deleting || block == f.fn.Recover {
			continue
		}
		tests := nearest(block)
		if !slices.ContainsFunc(tests, test.findsError) && slices.ContainsFunc(tests, func(t test) bool { return f.mayEndLoop(t, ret) }) {
			found = append(found, ret)
		}
	}
	return found
}

func (f *function) mayEndLoop(t test, ret *ssa.Return) bool {
	inputs := f.inputs(t.cond)
	switch {
	case has(inputs, clock):
		return true
	case f.isSettled(t), slices.ContainsFunc(f.signs(t.cond, t.holds), func(s Sign) bool { return s.State == Unset || s.State == Missing }):
		return false
	case slices.ContainsFunc(inputs, func(in Input) bool { return in.Field == "Status" }):
		return true
	}
	return len(ret.Results) == 0 || f.CanStopAt(ret)
}

// isClock reports whether v, or a field of it, always holds the current time.
func (f *function) isClock(v ssa.Value) bool {
	is, ok := f.clocks[v]
	if !ok {
		f.clocks[v] = false // for a loop
		is = f.readClock(v)
		f.clocks[v] = is
	}
	return is
}

func (f *function) readClock(v ssa.Value) bool {
	switch v := trace.Cell(v).(type) {
	case *ssa.UnOp:
		_, part := v.X.(*ssa.FieldAddr)
		return !part && f.isClock(v.X)
	case *ssa.Slice:
		return f.isClock(v.X)
	case *ssa.Convert:
		return f.isClock(v.X)
	case *ssa.Alloc:
		return f.holdsClock(v)
	case *ssa.Call:
		fn := trace.Named(&v.Call)
		if _, result, ok := f.resultOf(&v.Call, 0); ok || fn != nil && f.Effects.HasBody(fn) {
			return result.IsClock
		}
		return fn != nil && (model.ReadsClock(fn) || model.ConvertsTime(fn) && f.isClock(v.Call.Args[0]))
	}
	return false
}

// holdsClock reports whether all that is stored at addr is the current time, or a literal there has it in a part.
func (f *function) holdsClock(addr ssa.Value) bool {
	var clocks, others int
	for _, use := range f.writesTo(addr) {
		store, isStore := use.(*ssa.Store)
		switch inPlace := use.Block() == addr.(ssa.Instruction).Block(); {
		case isStore && f.isClock(store.Val), !isStore && inPlace && f.holdsClock(use.(ssa.Value)):
			clocks++
		case isStore, !inPlace && len(f.writesTo(use.(ssa.Value))) > 0:
			others++
		}
	}
	return clocks > 0 && others == 0
}
