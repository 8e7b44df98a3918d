package plan

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/domain"
	"github.com/reconcilelint/reconcilelint/internal/model"
	"github.com/reconcilelint/reconcilelint/internal/summary"
	"github.com/reconcilelint/reconcilelint/internal/trace"
)

// Discards reports whether s never binds the Result with which t ends in o.
// An accumulator that returns itself is still there.
func (s *Call) Discards(t Target, o *summary.Outcome) bool {
	return t.HasResult() && s.Result(t.Result) == nil && (t.Pointer() < 0 || o.Outputs[t.Pointer()].Same == 0 || t.In != domain.InAccumulator)
}

// OnlyDescribes reports whether s gives t a carrier, and gets back nothing that could pass its requeue on:
//
//	status.Message = step.Message()
//	log.Info("waiting", "warning", step.IsWarning())
//	conditions.SetFrom(step) // which returns its receiver
func (p *Plan) OnlyDescribes(s *Call, t Target) bool {
	if t.Sig.Results().Len() != 1 || !slices.ContainsFunc(t.Inputs, func(l domain.Leaf) bool { return l.In == domain.InCarrier }) {
		return false
	}
	if types.Identical(t.Sig.Results().At(0).Type(), types.Typ[types.String]) {
		return true
	}
	only := true
	trace.Flow(s.Register(), func(use ssa.Instruction, _ ssa.Value) {
		only = only && p.Call(use) != nil && p.Call(use).Role == model.Log
	})
	return only
}
