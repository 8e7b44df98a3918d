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

// Converts reports whether s turns the carrier that has the given input into a Result, and so settles its requeue.
// Either t makes a requeue of its own, which is owed from there on, or it is a method of the carrier and asks for none:
// then that is what the carrier means.
func (s *Call) Converts(t Target, input int, asks, makes bool) bool {
	in := t.Inputs[input].In
	if in < domain.InCarrier || !t.HasResult() || t.In != domain.Bare || s.Result(t.Result) == nil {
		return false
	}
	if asks {
		return makes && in == domain.InCarrier
	}
	return t.Sig.Recv() != nil && input < len(t.Params[0].Deep())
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
