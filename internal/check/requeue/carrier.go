package requeue

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/domain"
	"github.com/reconcilelint/reconcilelint/internal/interp"
	"github.com/reconcilelint/reconcilelint/internal/model"
	"github.com/reconcilelint/reconcilelint/internal/summary"
)

// mayMeanMore reports whether what o stands for, though it can become a requeue, may be here for something else.
func (c *checker) mayMeanMore(o *interp.Origin, path *witness) bool {
	if !o.Is(interp.Received) || o.Target.In == domain.Bare {
		return false
	}
	t := o.Target
	discarded := o.Call.Discards(t, o.Outcome)
	// opts := defaults()
	always := t.In != domain.InAccumulator && !slices.ContainsFunc(t.Outcomes, func(o summary.Outcome) bool {
		return t.Asking(o.Value) < 0 && (t.Err < 0 || o.Value(t.Err).May&domain.Zero != 0)
	})
	if t.In == domain.InLoose {
		_, optional := t.Sig.Results().At(t.Result).Type().Underlying().(*types.Pointer)
		return always && !optional || !c.Own.HasResult() || !discarded && !c.isAnsweredByReturn(o, path)
	}
	return always && !discarded && (o.Escapes || !slices.ContainsFunc(path.marks, func(m interp.Mark) bool { return isTestOf(o, m) }))
}

func isTestOf(o *interp.Origin, m interp.Mark) bool {
	return m.Origin == o && (m.Kind == interp.Tested || m.Kind == interp.TestedSibling || m.Kind == interp.TestedOtherField)
}

// isAnsweredByReturn reports whether path does no more than this:
//
//	if delay := await(app); delay > 0 { return ctrl.Result{}, nil }
func (c *checker) isAnsweredByReturn(o *interp.Origin, path *witness) bool {
	arm := path.exit.Return.Block()
	if !isEarlyReturn(arm) || slices.ContainsFunc(arm.Instrs, func(instr ssa.Instruction) bool {
		return c.Call(instr) != nil && c.Call(instr).Role != model.Log && !c.Call(instr).IsBuiltin()
	}) {
		return false
	}
	return slices.ContainsFunc(path.marks, func(m interp.Mark) bool {
		test, ok := m.Instr.(*ssa.BinOp)
		if !ok || !isTestOf(o, m) || test.Block() != arm.Idom() {
			return false
		}
		k, ok := test.Y.(*ssa.Const)
		return ok && (c.Layout(k.Type()).IsTagged() || k.Value == nil || domain.Constant(k.Value) == domain.ZeroValue)
	})
}
