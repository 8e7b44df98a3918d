package conduct

import (
	"go/constant"
	"go/token"
	"slices"
	"sync"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/model"
	"github.com/reconcilelint/reconcilelint/internal/trace"
)

// readOneOffs notes the objects that the function writes only at some stage, so that a later pass would not mend them.
func (f *function) readOneOffs(steps []step) {
	var oneOffs []Note
	kept, done := make(map[Input]bool), sync.OnceValue(f.doneArms)
	for _, s := range steps {
		for _, a := range s.accesses {
			if object := objectOf(a); a.Verb.Makes() && !kept[object] {
				inherited := slices.ContainsFunc(s.notes, func(n Note) bool { return n.Act == WritesOnce && n.Object == object })
				kept[object] = !inherited && !f.isStage(s.Block(), object) && !slices.ContainsFunc(done(), func(a arm) bool { return a.skips(s.Block()) })
				oneOffs = append(oneOffs, Note{Act: WritesOnce, Object: object, At: f.position(s.Pos())})
			}
		}
	}
	for _, n := range oneOffs {
		if !kept[n.Object] {
			f.out.add(n)
		}
	}
}

// doneArms returns the arms that end a pass, because a status says that the work is done.
//
//	if backup.Status.Phase == "Completed" { return ctrl.Result{}, nil }
func (f *function) doneArms() []arm {
	var arms []arm
	for _, block := range f.fn.Blocks {
		if tests := testsOf(block); slices.ContainsFunc(tests, f.findsDone) && !trace.ContinuesCondition(block) {
			if a, ok := f.armAt(block); ok && f.isQuiet(block, nil) {
				arms = append(arms, a)
			}
		}
	}
	return arms
}

// findsDone reports whether t shows that a status is set, or equals something other than a setback.
func (f *function) findsDone(t test) bool {
	compare, ok := t.cond.(*ssa.BinOp)
	if !ok {
		// isNew := app.Status.Conditions == nil
		return t.holds && slices.ContainsFunc(f.inputs(t.cond), Input.isStatus) && !slices.ContainsFunc(f.signs(t.cond, true), Sign.isUnsetStatus)
	}
	c, _ := compare.Y.(*ssa.Const)
	if c != nil && c.Value != nil && model.IsSetback(c.Value.ExactString()) {
		return false
	}
	equal := t.holds == (compare.Op == token.EQL)
	return (compare.Op == token.EQL || compare.Op == token.NEQ) && equal == (c == nil || isSet(c)) && slices.ContainsFunc(f.inputs(compare.X), Input.isStatus)
}

// skips reports whether block comes after the tests of a, on their other side.
func (a arm) skips(block *ssa.BasicBlock) bool {
	first := a.start.Idom()
	for trace.ContinuesCondition(first) {
		first = first.Idom()
	}
	return first != block && first.Dominates(block) && !a.start.Dominates(block)
}

// isStage reports whether block runs only in one phase, or until a status is set, or while another kind than that of object is missing.
func (f *function) isStage(block *ssa.BasicBlock, object Input) bool {
	for _, t := range guardsOf(block) {
		if missing, ok := f.findsMissing(t); ok && missing.Kind != "" && missing != object || !ok && f.picksStage(t) {
			return true
		}
	}
	return false
}

// guardsOf returns the tests that every path to block passes.
func guardsOf(block *ssa.BasicBlock) []test {
	var tests []test
	for ; block != nil; block = block.Idom() {
		if len(block.Preds) == 1 {
			if cond := trace.Condition(block.Preds[0]); cond != nil {
				tests = append(tests, test{cond, block.Preds[0].Succs[0] == block})
			}
		}
	}
	return tests
}

// findsMissing returns the object that t shows not to exist.
func (f *function) findsMissing(t test) (Input, bool) {
	call, ok := t.cond.(*ssa.Call)
	if !ok || !t.holds || f.Effects.Known.API(&call.Call).Reason != "NotFound" {
		return Input{}, false
	}
	if get := trace.CallOf(call.Call.Args[0]); get != nil && get.Parent() == f.fn {
		for _, s := range f.steps[get.Block().Index] {
			if s.Instruction == get && len(s.accesses) == 1 {
				return objectOf(s.accesses[0]), true
			}
		}
	}
	return Input{}, false
}

// picksStage reports whether t shows that a status is not yet set, or is in one phase.
func (f *function) picksStage(t test) bool {
	if compare, ok := t.cond.(*ssa.BinOp); ok && (compare.Op == token.EQL || compare.Op == token.NEQ) {
		if phase, ok := compare.Y.(*ssa.Const); ok && isSet(phase) && phase.Value.Kind() == constant.String {
			return t.holds == (compare.Op == token.EQL) && slices.ContainsFunc(f.found(compare.X, Unset), Sign.isUnsetStatus)
		}
	}
	return slices.ContainsFunc(f.signs(t.cond, t.holds), Sign.isUnsetStatus)
}
