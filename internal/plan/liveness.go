package plan

import (
	"cmp"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/trace"
)

// A lifetime is where in one function a register or cell is read and replaced.
type lifetime struct {
	touches []touch      // in order
	liveIn  map[int]bool // by block; made when first needed
}

type touch struct {
	block, step int
	read        bool
}

func compareTouches(a, b touch) int { return cmp.Or(a.block-b.block, a.step-b.step) }

func (p *Plan) findUses(b *body) {
	b.uses = make(map[ssa.Value]*lifetime)
	for _, block := range b.fn.Blocks {
		step := -1
		note := func(v ssa.Value, read bool) {
			if v = trace.Cell(v); p.Tracks(v) {
				if b.uses[v] == nil {
					b.uses[v] = new(lifetime)
				}
				b.uses[v].touches = append(b.uses[v].touches, touch{block.Index, step, read})
			}
		}
		readAll := func(instr ssa.Instruction) {
			for _, v := range p.Operands(instr) {
				note(v, true)
			}
		}
		for _, phi := range trace.Phis(block) {
			note(phi.(*ssa.Phi), false)
		}
		for _, instr := range b.steps[block.Index] {
			step++
			for _, cell := range p.clobbers[instr] {
				note(cell, false)
			}
			switch instr := instr.(type) {
			case *ssa.Store:
				_, variable := trace.Cell(instr.Addr).(*ssa.Alloc)
				note(instr.Val, true)
				note(instr.Addr, !variable)
			case *ssa.RunDefers:
				for _, s := range p.Defers {
					readAll(s.Instr)
				}
			default:
				readAll(instr)
			}
			if v, ok := instr.(ssa.Value); ok {
				note(v, false)
			}
		}
		for _, succ := range block.Succs {
			for _, phi := range trace.Phis(succ) {
				note(phi.(*ssa.Phi).Edges[slices.Index(succ.Preds, block)], true)
			}
		}
	}
}

// Live reports whether v may be read, from the given step on, before it is replaced.
func (p *Plan) Live(v ssa.Value, block *ssa.BasicBlock, step int) bool {
	l := p.bodies[block.Parent()].uses[v]
	if l == nil {
		return false
	}
	if next, ok := l.next(block.Index, step); ok {
		return next.read
	}
	if l.liveIn == nil {
		l.findLiveIn(block.Parent())
	}
	return slices.ContainsFunc(block.Succs, func(succ *ssa.BasicBlock) bool { return l.liveIn[succ.Index] })
}

// next returns the first touch in block from the given step on.
func (l *lifetime) next(block, step int) (touch, bool) {
	i, _ := slices.BinarySearchFunc(l.touches, touch{block: block, step: step}, compareTouches)
	if i == len(l.touches) || l.touches[i].block != block {
		return touch{}, false
	}
	return l.touches[i], true
}

// findLiveIn walks back from each read to the blocks that replace the value.
func (l *lifetime) findLiveIn(fn *ssa.Function) {
	l.liveIn = make(map[int]bool)
	var work []int
	for i, t := range l.touches {
		if t.read && (i == 0 || l.touches[i-1].block != t.block) {
			l.liveIn[t.block] = true
			work = append(work, t.block)
		}
	}
	for i := 0; i < len(work); i++ {
		for _, pred := range fn.Blocks[work[i]].Preds {
			if _, touched := l.next(pred.Index, -1); !touched && !l.liveIn[pred.Index] {
				l.liveIn[pred.Index] = true
				work = append(work, pred.Index)
			}
		}
	}
}
