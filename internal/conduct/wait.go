package conduct

import (
	"cmp"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/effect"
	"github.com/reconcilelint/reconcilelint/internal/model"
	"github.com/reconcilelint/reconcilelint/internal/trace"
)

// An arm is the code that runs because of a test, and always returns.
type arm struct {
	start   *ssa.BasicBlock
	tests   []test
	steps   []step
	ret     *ssa.Return // one that can report success
	givesUp bool        // it has a helper set a phase that says the work has failed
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
		a.givesUp = a.givesUp || slices.ContainsFunc(block.Instrs, passesFailedPhase)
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
		isWait := isArm && f.isQuiet(block, nil) && f.skipsWork(a, Input{})
		for _, t := range tests {
			for _, s := range f.signs(t.cond, t.holds) {
				switch change, ok := s.awaited(); {
				case !ok:
				case !quiet && !trace.FollowsIf(block):
					f.out.add(Note{Act: Polls, Object: s.whole()})
				case isWait && a.onlyReports() && f.skipsWork(a, s.whole()):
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

// onlyReports reports whether a neither does anything to end the wait, nor gives up: it writes at most a status.
func (a arm) onlyReports() bool { return !a.givesUp && !slices.ContainsFunc(a.steps, step.acts) }

func (s step) acts() bool {
	if _, ok := s.Instruction.(*ssa.Store); ok {
		return s.has(GivesUp)
	}
	if s.has(GivesUp) || s.has(Releases) {
		return true
	}
	if slices.ContainsFunc(s.accesses, isStatusWrite) {
		return slices.ContainsFunc(s.accesses, func(a effect.Access) bool { return a.Verb.Writes() && !isStatusWrite(a) })
	}
	return s.works || len(s.accesses) > 0
}

func passesFailedPhase(instr ssa.Instruction) bool {
	call, ok := instr.(*ssa.Call)
	return ok && slices.ContainsFunc(call.Call.Args, func(arg ssa.Value) bool {
		_, typed := arg.Type().(*types.Named) // a plain string may be a reason, or the key of a log field
		return typed && isFailedPhase(arg)
	})
}

func isFailedPhase(v ssa.Value) bool {
	phase, ok := v.(*ssa.Const)
	return ok && phase.Value != nil && model.IsFailedPhase(phase.Value.ExactString())
}

func isStatusWrite(a effect.Access) bool { return a.Verb == model.VerbStatus }

// skipsWork reports whether the other outcome of the tests leads to work, other than on the given object or for a deletion.
func (f *function) skipsWork(a arm, object Input) bool {
	working := f.leadingToWork(object)
	return slices.ContainsFunc(a.start.Preds, func(pred *ssa.BasicBlock) bool {
		return slices.ContainsFunc(pred.Succs, func(other *ssa.BasicBlock) bool {
			return other != a.start && !trace.ContinuesCondition(other) && working[other]
		})
	})
}

func (f *function) leadingToWork(besides Input) map[*ssa.BasicBlock]bool {
	if f.working[besides] != nil {
		return f.working[besides]
	}
	isOther := func(a effect.Access) bool { return besides == Input{} || a.Verb.Writes() && besides != objectOf(a) }
	work := slices.DeleteFunc(slices.Clone(f.fn.Blocks), func(b *ssa.BasicBlock) bool {
		return !slices.ContainsFunc(f.steps[b.Index], func(s step) bool {
			return s.works && (len(s.accesses) == 0 && (besides == Input{} || s.sets != besides) || slices.ContainsFunc(s.accesses, isOther))
		}) || f.phaseOf(b) == deleting
	})
	f.working[besides] = trace.LeadingTo(work...)
	return f.working[besides]
}

func objectOf(a effect.Access) Input { return Input{Kind: a.Name, Param: a.Param} }

// written returns the one kind of object that accesses change, and the verbs by which they do.
func written(accesses []effect.Access) (object Input, verbs []model.Verb) {
	for _, a := range accesses {
		switch {
		case !a.Verb.Writes():
		case verbs != nil && objectOf(a) != object:
			return Input{}, nil
		default:
			object, verbs = objectOf(a), append(verbs, a.Verb)
		}
	}
	return object, verbs
}

// waitToAppear is given a return for the object of n, which s has not found.
func (f *function) waitToAppear(s step, n Note, ret *ssa.Return) {
	// The arm for the error may hold more tests, and ends where another is reached without it.
	for block := ret.Block(); block != nil && block != s.Block(); block = block.Idom() {
		if a, ok := f.armAt(block); ok && len(a.tests) > 0 && f.skipsWork(a, Input{}) {
			if isUnder(ret.Block(), test.findsError) && !isUnder(ret.Block(), test.findsFailedPhase) && a.onlyReports() && f.skipsWork(a, n.Object) && f.isQuiet(ret.Block(), nil) {
				f.out.add(Note{Act: Waits, Object: n.Object, Key: n.Key, Change: model.Created, At: f.position(ret.Pos()), Cause: n.At})
			}
			return
		}
	}
}

// isUnder reports whether block lies under a test of the given sort.
func isUnder(block *ssa.BasicBlock, sort func(test) bool) bool {
	return block != nil && (slices.ContainsFunc(testsOf(block), sort) || isUnder(block.Idom(), sort))
}

// findsFailedPhase reports whether t shows that the work has already ended in failure.
func (t test) findsFailedPhase() bool {
	compare, ok := t.cond.(*ssa.BinOp)
	return ok && t.holds == (compare.Op == token.EQL) && isFailedPhase(compare.Y)
}
