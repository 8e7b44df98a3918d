package conduct

import (
	"cmp"
	"go/token"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/effect"
	"github.com/reconcilelint/reconcilelint/internal/model"
	"github.com/reconcilelint/reconcilelint/internal/trace"
)

// readLoops notes the loops that sleep and ask the cluster again, for as long as it takes.
func (f *function) readLoops() {
	for _, header := range f.fn.Blocks {
		if !isHeader(header) {
			continue
		}
		l := loop{f, header, trace.Loop(header)}
		blocks := slices.DeleteFunc(slices.Clone(f.fn.Blocks), func(b *ssa.BasicBlock) bool { return !l.body[b] })
		var pause token.Pos
		for _, block := range blocks {
			if !l.isInInnerLoop(block) { // that one would be a throttle, or a wait of its own
				pause = cmp.Or(pause, l.pause(block))
			}
		}
		if pause.IsValid() && slices.ContainsFunc(blocks, l.asksCluster) && slices.ContainsFunc(blocks, l.isGoal) && !slices.ContainsFunc(blocks, l.givesUp) {
			f.out.add(Note{Act: Blocks, By: "a loop", At: f.position(pause)})
		}
	}
}

func isHeader(block *ssa.BasicBlock) bool { return slices.ContainsFunc(block.Preds, block.Dominates) }

type loop struct {
	*function
	header *ssa.BasicBlock
	body   map[*ssa.BasicBlock]bool
}

func (l loop) isInInnerLoop(block *ssa.BasicBlock) bool {
	for header := block; header != l.header; header = header.Idom() {
		if trace.Loop(header)[block] {
			return true
		}
	}
	return false
}

func (l loop) asksCluster(block *ssa.BasicBlock) bool {
	return slices.ContainsFunc(l.steps[block.Index], func(s step) bool { return len(s.accesses) > 0 })
}

func (l loop) leaves(block *ssa.BasicBlock) bool {
	return slices.ContainsFunc(block.Succs, func(succ *ssa.BasicBlock) bool { return !l.body[succ] })
}

// givesUp reports whether block leaves the loop after a test that is sure to hold in the end.
func (l loop) givesUp(block *ssa.BasicBlock) bool {
	if channel := trace.Selected(block); channel != nil && !l.body[block.Succs[0]] && !isDone(channel) {
		return true // such as a ticker that serves as a timeout
	}
	for b := block; l.leaves(block) && l.body[b]; b = b.Idom() {
		if cond := trace.Condition(b); cond != nil && (b == l.header || !isHeader(b)) && l.isBound(cond, make(map[ssa.Value]bool)) {
			return true
		}
	}
	return false
}

// isDone reports whether channel is that of a context.
func isDone(channel ssa.Value) bool {
	call := trace.CallOf(channel)
	return call != nil && call.Call.IsInvoke() && isContext(call.Call.Value)
}

// pause returns where block sleeps, if it does.
func (l loop) pause(block *ssa.BasicBlock) token.Pos {
	for _, instr := range block.Instrs {
		switch instr := instr.(type) {
		case *ssa.Call:
			if l.Effects.Known.API(&instr.Call).Role == model.Sleep {
				return instr.Pos()
			}
		case *ssa.Select:
			if slices.ContainsFunc(instr.States, func(s *ssa.SelectState) bool { return has(l.inputs(s.Chan), ticker) }) {
				return instr.Pos()
			}
		}
	}
	return token.NoPos
}

// isGoal reports whether block leaves the loop on a test for something that may never happen.
// A cache is sure to show what the function has created, and a controller to observe a generation.
func (l loop) isGoal(block *ssa.BasicBlock) bool {
	cond := trace.Condition(block)
	if (test{cond: cond}).testsError() {
		call, ok := cond.(*ssa.Call)
		return ok && l.Effects.Known.API(&call.Call).Reason == "NotFound" && !slices.ContainsFunc(slices.Concat(l.steps...), step.creates)
	}
	return l.leaves(block) && !slices.ContainsFunc(l.inputs(cond), func(in Input) bool { return in.Leaf == "ObservedGeneration" })
}

// isBound reports whether v depends on the clock, on a count of the turns, or on an iterator or a channel.
func (l loop) isBound(v ssa.Value, seen map[ssa.Value]bool) bool {
	v = trace.Cell(v)
	instr, ok := v.(ssa.Instruction)
	if !ok || seen[v] {
		return false
	}
	seen[v] = true
	switch v := v.(type) {
	case *ssa.Next:
		return true
	case *ssa.Select:
		// A timer that each turn makes anew is the pause.
		return slices.ContainsFunc(v.States, func(s *ssa.SelectState) bool {
			made := trace.CallOf(s.Chan)
			fresh := made != nil && l.body[made.Block()] && l.Effects.Known.API(&made.Call).Role == model.Sleep
			inputs := l.inputs(s.Chan)
			return !fresh && !has(inputs, ticker) && (has(inputs, deadline) || made == nil)
		})
	case *ssa.Call:
		inputs := l.inputs(v)
		return has(inputs, clock) || slices.ContainsFunc(trace.Args(&v.Call), func(arg ssa.Value) bool { return has(l.inputs(arg), deadline) }) ||
			trace.IsBuiltin(&v.Call, "len") && l.isBound(v.Call.Args[0], seen)
	case *ssa.UnOp:
		if v.Op == token.ARROW {
			return true
		}
	case *ssa.Alloc:
		return slices.ContainsFunc(l.writesTo(v), func(use ssa.Instruction) bool {
			store, ok := use.(*ssa.Store)
			if !ok || !l.body[store.Block()] {
				return false
			}
			if _, flag := store.Val.(*ssa.Const); flag {
				return slices.ContainsFunc(testsOf(store.Block()), func(t test) bool { return l.isBound(t.cond, seen) })
			}
			return isCount(store.Val) || l.isBound(store.Val, seen)
		})
	}
	return slices.ContainsFunc(instr.Operands(nil), func(operand *ssa.Value) bool { return l.isBound(*operand, seen) })
}

// isCount reports whether v is the next value of something that each turn uses up, such as i+1 or rest[1:].
func isCount(v ssa.Value) bool {
	switch v := v.(type) {
	case *ssa.BinOp:
		return v.Op == token.ADD || v.Op == token.SUB || v.Op == token.MUL
	case *ssa.Slice:
		return v.Low != nil || v.High != nil
	}
	return false
}

func (s step) creates() bool {
	return slices.ContainsFunc(s.accesses, func(a effect.Access) bool { return a.Verb == model.VerbCreate })
}
