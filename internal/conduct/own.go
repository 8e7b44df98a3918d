package conduct

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/check/apierror"
	"github.com/reconcilelint/reconcilelint/internal/effect"
	"github.com/reconcilelint/reconcilelint/internal/model"
	"github.com/reconcilelint/reconcilelint/internal/trace"
)

// ownWrite looks for a write after which the code expects to be called again:
//
//	if controllerutil.AddFinalizer(app, name) { return Result{}, r.Update(ctx, app) }
func (f *function) ownWrite(a arm) {
	tests := slices.DeleteFunc(slices.Clone(a.tests), test.testsError)
	var accesses []effect.Access
	var edit Note
	for _, s := range slices.Concat(f.testedSteps(tests), a.steps) {
		if _, ok := s.note(Releases); ok {
			return // no more work is to come
		}
		if n, ok := s.note(Edits); ok {
			edit = n
		}
		if s.works && len(s.accesses) == 0 && s.sets == (Input{}) {
			if _, verbs := written(accesses); slices.Contains(verbs, model.VerbUpdate) {
				return // the work follows the write
			}
		}
		accesses = append(accesses, s.accesses...)
	}
	object, verbs := written(accesses)
	n := Note{Act: AwaitsOwnWrite, Object: object, At: f.position(a.ret.Pos())}
	switch {
	case len(tests) == 0, f.skipsRelease(a):
	case edit.Act == Edits && slices.Contains(verbs, model.VerbUpdate):
		n.Change, n.Cause = edit.Change, edit.At
		f.out.add(n)
	case slices.Contains(verbs, model.VerbStatus):
		// if app.Status.Phase == "" { app.Status.Phase = Pending; return Result{}, r.Status().Update(ctx, app) }
		for _, sign := range f.signsOf(tests, false) {
			for _, s := range a.steps {
				if store, ok := s.Instruction.(*ssa.Store); ok && sign.State == Unset && !s.acts() && slices.Contains(f.inputs(store.Addr), sign.Input) {
					n.Change, n.Cause = model.StatusChanged, f.position(store.Pos())
					f.out.add(n)
				}
			}
		}
	}
}

// skipsRelease reports whether all the work under the other outcome of the tests of a goes with the removal of a finalizer.
// Then a skips nothing, and is the work itself.
func (f *function) skipsRelease(a arm) bool {
	return len(a.start.Preds) == 1 && slices.ContainsFunc(a.start.Preds[0].Succs, func(start *ssa.BasicBlock) bool {
		other, ok := f.armAt(start)
		i := slices.IndexFunc(other.steps, func(s step) bool { return s.has(Releases) })
		return ok && i >= 0 && !slices.ContainsFunc(other.steps, func(s step) bool {
			release := other.steps[i].Instruction
			return s.works && s.Instruction != release && !precedes(s.Instruction, release) && !precedes(release, s.Instruction)
		})
	})
}

// testedSteps returns the calls whose results tests are about. One that writes counts only if its result says that it has.
func (f *function) testedSteps(tests []test) []step {
	var steps []step
	for _, t := range tests {
		call := trace.CallOf(t.cond)
		if call == nil || call.Parent() != f.fn {
			continue
		}
		wrote := slices.ContainsFunc(f.signs(t.cond, t.holds), func(s Sign) bool { return s.State == Written })
		for _, s := range f.steps[call.Block().Index] {
			if s.Instruction == call && (wrote || len(s.accesses) == 0) {
				steps = append(steps, s)
			}
		}
	}
	return steps
}

// followsUpdate reports whether ret is reached only once an update has been made, and not because that has failed.
func (f *function) followsUpdate(ret *ssa.Return) bool {
	return !slices.ContainsFunc(nearest(ret.Block()), test.findsError) && slices.ContainsFunc(slices.Concat(f.steps...), func(s step) bool {
		_, verbs := written(s.accesses)
		return slices.Contains(verbs, model.VerbUpdate) && precedes(s.Instruction, ret)
	})
}

// conflict is given the response to a Conflict at s.
func (f *function) conflict(s step, response apierror.Response) {
	object, verbs := written(s.accesses)
	if len(response.Stops) == 0 || len(verbs) == 0 || trace.IsInLoop(s.Block()) {
		return
	}
	// A patch mostly carries no resourceVersion.
	if fn := trace.Named(s.Instruction.(ssa.CallInstruction).Common()); fn != nil && fn.Name() == "Patch" {
		return
	}
	for _, ret := range response.Stops {
		if f.isQuiet(ret.Block(), nil) {
			f.out.add(Note{Act: AwaitsConflict, Object: object, Change: model.StatusChanged, At: f.position(ret.Pos()), Cause: f.position(s.Pos())})
		}
	}
}
