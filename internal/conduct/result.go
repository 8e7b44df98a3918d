package conduct

import (
	"go/types"
	"iter"
	"slices"
	"sync"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/model"
	"github.com/reconcilelint/reconcilelint/internal/trace"
)

// readResults works out what each result tells a caller.
func (f *function) readResults() {
	const maxInputs, maxSigns = 12, 6
	for i := range f.fn.Signature.Results().Len() {
		t := f.fn.Signature.Results().At(i).Type()
		if f.Layout(t).IsError() || model.IsResult(t) || f.Shape(f.fn.Signature).HasCarrier() && f.Layout(t).HoldsResult() {
			continue
		}
		r := f.result(i, isVerdict(t))
		// What a caller assumes of a function that it knows nothing of.
		plain := f.kindOf(t) != "" || !slices.ContainsFunc(r.Inputs, func(in Input) bool { return in != Input{Param: in.Param} })
		if plain && len(r.IfZero)+len(r.IfSet) == 0 {
			continue
		}
		slices.SortStableFunc(r.Inputs, func(a, b Input) int { return int(b.Class) - int(a.Class) })
		r.Inputs = r.Inputs[:min(len(r.Inputs), maxInputs)]
		r.IfZero, r.IfSet = r.IfZero[:min(len(r.IfZero), maxSigns)], r.IfSet[:min(len(r.IfSet), maxSigns)]
		if f.out.Results == nil {
			f.out.Results = make(map[int]Result)
		}
		f.out.Results[i] = r
	}
}

// isVerdict reports whether a result of type t is one that callers test.
func isVerdict(t types.Type) bool {
	_, pointer := t.Underlying().(*types.Pointer)
	return pointer || types.Identical(t.Underlying(), types.Typ[types.Bool])
}

func (f *function) result(i int, verdict bool) Result {
	r := Result{IsClock: true}
	s := slicer{function: f, seen: make(map[slice]bool)}
	denying := sync.OnceValue(func() map[*ssa.BasicBlock]bool { return f.leadingToZero(i) })
	for ret, v := range f.returns(i) {
		block := ret.Block()
		s.value(v, nil)
		r.IsClock = r.IsClock && f.isClock(v)
		if !verdict || f.fails(ret) {
			continue
		}
		r.IfSet = union(r.IfSet, f.assigned(v, block, true, true))
		// To miss a "return true" means nothing if all that can follow is an error.
		if !isSetConst(v) || denying()[block.Idom()] {
			r.IfZero = union(r.IfZero, f.assigned(v, block, false, true))
		}
		if c, ok := v.(*ssa.Const); ok {
			signs := slices.Clone(f.missing[ret])
			if f.followsUpdate(ret) {
				signs = append(signs, Sign{State: Written})
			}
			if isSet(c) {
				r.IfSet = union(signs, r.IfSet)
			} else {
				r.IfZero = union(signs, r.IfZero)
			}
		}
	}
	r.Inputs = s.found
	return r
}

// returns yields each return, with what it gives as result i.
func (f *function) returns(i int) iter.Seq2[*ssa.Return, ssa.Value] {
	return func(yield func(*ssa.Return, ssa.Value) bool) {
		for _, block := range f.fn.Blocks {
			ret, ok := block.Instrs[len(block.Instrs)-1].(*ssa.Return)
			if !ok || block == f.fn.Recover {
				continue
			}
			v := ret.Results[i]
			if store := trace.ResultStore(ret, i); store != nil {
				v = store.Val
			}
			if !yield(ret, v) {
				return
			}
		}
	}
}

// leadingToZero returns the blocks from which result i may come out zero, with no error beside it.
func (f *function) leadingToZero(i int) map[*ssa.BasicBlock]bool {
	var blocks []*ssa.BasicBlock
	for ret, v := range f.returns(i) {
		if !isSetConst(v) && !f.fails(ret) {
			blocks = append(blocks, ret.Block())
		}
	}
	return trace.LeadingTo(blocks...)
}

func isSetConst(v ssa.Value) bool {
	c, ok := v.(*ssa.Const)
	return ok && isSet(c)
}

// fails reports whether ret always returns an error, or asks for a requeue, beside its other results.
func (f *function) fails(ret *ssa.Return) bool {
	last := len(ret.Results) - 1
	return f.Layout(ret.Results[last].Type()).IsError() && !f.CanStopAt(ret)
}

func union(signs, more []Sign) []Sign {
	for _, s := range more {
		if !slices.Contains(signs, s) {
			signs = append(signs, s)
		}
	}
	return signs
}

// readEnd notes a requeue at the return that a pass gets to when all is well.
func (f *function) readEnd() {
	for _, block := range f.fn.Blocks {
		ret, ok := block.Instrs[len(block.Instrs)-1].(*ssa.Return)
		if !ok || f.Shape(f.fn.Signature).Result != 0 || !f.MayAsk(block) || !f.isUnconditional(block) {
			continue
		}
		// A helper may ask only while it waits.
		if call := trace.CallOf(ret.Results[0]); call != nil {
			if callees := f.Calls.Call(&call.Call).All(); len(callees) > 0 && !slices.ContainsFunc(callees, f.repeats) {
				continue
			}
		}
		f.out.add(Note{Act: Repeats, At: f.position(ret.Pos())})
	}
}

func (r *Reader) repeats(callee trace.Callee) bool {
	return slices.ContainsFunc(r.Story(callee).Notes, func(n Note) bool { return n.Act == Repeats })
}
