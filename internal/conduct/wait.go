package conduct

import (
	"cmp"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/effect"
	"github.com/reconcilelint/reconcilelint/internal/model"
	"github.com/reconcilelint/reconcilelint/internal/trace"
)

// An arm is the code that runs because of a test, and always returns.
type arm struct {
	start *ssa.BasicBlock
	tests []test
	steps []step
	ret   *ssa.Return // one that can report success
}

// maxArm is the number of blocks past which an arm is the work itself, rather than a way out.
const maxArm = 12

// armAt returns the arm that starts at block, if there is one.
func (f *function) armAt(start *ssa.BasicBlock) (arm, bool) {
	a := arm{start: start, tests: testsOf(start)}
	blocks := []*ssa.BasicBlock{start}
	for i := 0; i < len(blocks) && i < maxArm; i++ {
		block := blocks[i]
		if slices.ContainsFunc(block.Succs, func(succ *ssa.BasicBlock) bool { return !start.Dominates(succ) }) {
			return a, false
		}
		if ret, ok := block.Instrs[len(block.Instrs)-1].(*ssa.Return); ok && f.CanStopAt(ret) {
			a.ret = ret
		}
		a.steps, blocks = append(a.steps, f.steps[block.Index]...), append(blocks, block.Dominees()...)
	}
	return a, len(blocks) <= maxArm && a.ret != nil
}

func (f *function) readWaits() {
	for _, block := range f.fn.Blocks {
		tests := testsOf(block)
		if len(tests) == 0 || trace.ContinuesCondition(block) {
			continue
		}
		a, isArm := f.armAt(block)
		quiet := f.EndsQuietly(block, nil)
		isWait := isArm && f.isQuiet(block, nil) && f.skipsWork(a)
		for _, t := range tests {
			for _, s := range f.signs(t.cond, t.holds) {
				switch change, ok := s.awaited(); {
				case !ok:
				case !quiet && !trace.FollowsIf(block):
					f.out.add(Note{Act: Polls, Object: s.whole()})
				case isWait && a.onlyReports():
					f.out.add(Note{
						Act: Waits, Object: s.whole(), Key: s.Key, Change: change, By: s.Leaf,
						At: f.position(a.ret.Pos()), Cause: f.position(cmp.Or(t.cond.Pos(), a.ret.Pos())),
					})
				}
			}
		}
		if isWait {
			f.ownWrite(a)
		}
	}
}

// onlyReports reports whether a does nothing to end the wait: it writes at most a status.
func (a arm) onlyReports() bool {
	return !slices.ContainsFunc(a.steps, func(s step) bool {
		_, call := s.Instruction.(ssa.CallInstruction)
		_, saves := s.note(Saves)
		return call && !saves && (s.works || len(s.accesses) > 0) && !slices.ContainsFunc(s.accesses, isStatusWrite) ||
			slices.ContainsFunc(s.accesses, func(a effect.Access) bool { return a.Verb.Writes() && !isStatusWrite(a) })
	})
}

func isStatusWrite(a effect.Access) bool { return a.Verb == model.VerbStatus }

// skipsWork reports whether the other outcome of the tests leads to work.
func (f *function) skipsWork(a arm) bool {
	return slices.ContainsFunc(a.start.Preds, func(pred *ssa.BasicBlock) bool {
		return slices.ContainsFunc(pred.Succs, func(other *ssa.BasicBlock) bool {
			return other != a.start && !trace.ContinuesCondition(other) && f.leadsToWork(other)
		})
	})
}

func (f *function) leadsToWork(block *ssa.BasicBlock) bool {
	if f.working == nil {
		f.working = make(map[*ssa.BasicBlock]bool)
		work := slices.DeleteFunc(slices.Clone(f.fn.Blocks), func(b *ssa.BasicBlock) bool {
			return !slices.ContainsFunc(f.steps[b.Index], func(s step) bool { return s.works })
		})
		for ; len(work) > 0; work = work[1:] {
			if !f.working[work[0]] {
				f.working[work[0]], work = true, append(work, work[0].Preds...)
			}
		}
	}
	return f.working[block]
}

// waitToAppear is given a return for the object of n, which s has not found.
func (f *function) waitToAppear(s step, n Note, ret *ssa.Return) {
	// The arm for the error may hold more tests, and ends where another is reached without it.
	for block := ret.Block(); block != nil && block != s.Block(); block = block.Idom() {
		if a, ok := f.armAt(block); ok && len(a.tests) > 0 && f.skipsWork(a) {
			if a.onlyReports() && f.isQuiet(ret.Block(), nil) {
				f.out.add(Note{Act: Waits, Object: n.Object, Key: n.Key, Change: model.Created, At: f.position(ret.Pos()), Cause: n.At})
			}
			return
		}
	}
}

// ownWrite looks for a write after which the code expects to be called again:
//
//	if controllerutil.AddFinalizer(app, name) { return Result{}, r.Update(ctx, app) }
func (f *function) ownWrite(a arm) {
	steps := slices.Clone(a.steps)
	for _, t := range a.tests {
		if t.findsError() && len(a.tests) == 1 {
			return
		}
		if call := trace.CallOf(t.cond); call != nil && call.Parent() == f.fn {
			steps = append(steps, slices.DeleteFunc(slices.Clone(f.steps[call.Block().Index]), func(s step) bool { return s.Instruction != call })...)
		}
	}
	var writes []effect.Access
	var edit Note
	for _, s := range steps {
		if n, ok := s.note(Edits); ok {
			edit = n
		}
		writes = append(writes, slices.DeleteFunc(slices.Clone(s.accesses), func(a effect.Access) bool { return !a.Verb.Writes() })...)
	}
	if len(writes) == 0 || slices.ContainsFunc(writes, func(w effect.Access) bool { return w.Kind != writes[0].Kind }) {
		return
	}
	n := Note{Act: AwaitsOwnWrite, Object: Input{Kind: writes[0].Name, Param: writes[0].Param}, At: f.position(a.ret.Pos())}
	switch {
	case edit.Act == Edits && slices.ContainsFunc(writes, func(w effect.Access) bool { return w.Verb == model.VerbUpdate }):
		n.Change, n.Cause = edit.Change, edit.At
		f.out.add(n)
	case slices.ContainsFunc(writes, isStatusWrite):
		// if app.Status.Phase == "" { app.Status.Phase = Pending; return Result{}, r.Status().Update(ctx, app) }
		for _, sign := range f.signsOf(a.tests, false) {
			for _, s := range a.steps {
				if store, ok := s.Instruction.(*ssa.Store); ok && sign.State == Unset && slices.Contains(f.inputs(store.Addr), sign.Input) {
					n.Change, n.Cause = model.StatusChanged, f.position(store.Pos())
					f.out.add(n)
				}
			}
		}
	}
}
