package conduct

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/model"
)

// readUpkeep notes the objects that the function writes whatever the spec says.
func (f *function) readUpkeep(steps []step) {
	for _, s := range steps {
		for _, n := range s.notes {
			if n.Act == WritesAlways && f.isRoutine(s.Block()) {
				f.out.add(n)
			}
		}
		// if apierrors.IsNotFound(r.Get(ctx, key, secret)) { return r.register(ctx, app) }
		for _, a := range s.accesses {
			if object := objectOf(a); a.Verb == model.VerbCreate && f.findsMissingBefore(s.Block(), object) && f.isRoutine(s.Block()) {
				f.out.add(Note{Act: WritesAlways, Object: object, At: f.position(s.Pos())})
			}
		}
	}
}

func (f *function) findsMissingBefore(block *ssa.BasicBlock, object Input) bool {
	return slices.ContainsFunc(guardsOf(block), func(t test) bool {
		missing, ok := f.findsMissing(t)
		return ok && missing == object
	})
}

// isRoutine reports whether only errors, deletion and a phase can keep a pass from block.
// Whether that phase is one to stay in is for readOneOffs to say.
func (f *function) isRoutine(block *ssa.BasicBlock) bool {
	return !slices.ContainsFunc(guardsOf(block), func(t test) bool {
		if compare, ok := t.cond.(*ssa.BinOp); ok && slices.ContainsFunc(f.inputs(compare.X), Input.isStatus) {
			_, constant := compare.Y.(*ssa.Const)
			return !constant
		}
		return !t.testsError() && !slices.ContainsFunc(f.signs(t.cond, t.holds), func(s Sign) bool {
			return s.isAlive() || s.Field == "Finalizers"
		})
	})
}
