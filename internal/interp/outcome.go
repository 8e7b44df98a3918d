package interp

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/domain"
	"github.com/reconcilelint/reconcilelint/internal/finding"
	"github.com/reconcilelint/reconcilelint/internal/plan"
	"github.com/reconcilelint/reconcilelint/internal/summary"
)

// outcome describes a return in terms that hold for any caller.
func (w *walker) outcome(p *state, ret *ssa.Return, outs []Atom) summary.Outcome {
	s := w.Own
	o := summary.Outcome{Callback: p.callback}
	inputs := make([]Atom, len(w.inputs))
	for i, slot := range w.inputs {
		inputs[i] = w.get(p, slot, 1)[0]
		v := inputs[i].Value
		if v.Traits &= domain.Provenance; v != s.Inputs[i].Unknown() {
			o.Given = append(o.Given, summary.Assumption{Input: i, Value: v})
		}
	}
	for i, a := range outs {
		leaf := s.Outputs[i]
		o.Outputs = append(o.Outputs, w.output(a, leaf, inputs))
		if leaf.IsRequeueField() && a.Has(domain.InRequeue) && a.May&domain.Positive != 0 && !a.Origin.Is(Input) {
			o.Made = append(o.Made, a.Origin.sources()...)
			if c := a.Origin.callback(); c.Param > 0 {
				o.Callback, o.Callback.ForwardsResult = c, true
			}
		}
	}
	if !s.HasResult() && s.Err >= 0 && outs[s.Err].May == domain.Positive {
		if err := outs[s.Err]; err.Has(domain.Postpones) && err.Origin.Is(Failed) {
			o.Made = append(o.Made, err.Origin.Made...)
		}
		w.KeepZeros(ret, o.Outputs)
	}
	if s.Err >= 0 && o.Callback.Error && outs[s.Err].Origin.Is(Failed) && outs[s.Err].Origin.Call != nil {
		o.Callback.ForwardsError = slices.ContainsFunc(outs[s.Err].Origin.Call.Targets, func(t plan.Target) bool {
			return slices.ContainsFunc(t.Outcomes, func(o summary.Outcome) bool { return o.Callback.Param > 0 })
		})
	}
	if ret.Pos().IsValid() {
		o.Returns = []finding.Position{finding.PositionOf(w.Fset, ret.Pos())}
	}
	return o
}

func (w *walker) output(a Atom, leaf domain.Leaf, inputs []Atom) summary.Output {
	same := slices.IndexFunc(inputs, func(in Atom) bool { return a.id != 0 && in.id == a.id && !a.Has(domain.ErrorText) })
	out := summary.Output{Value: domain.Value{May: a.May, Traits: a.Traits & domain.Lasting, Is: a.Is}}
	switch {
	case leaf.Class == domain.PlainLeaf && !leaf.Core && !w.Own.HasResult(), a.Has(domain.ErrorText):
		return summary.Output{Value: leaf.Unknown()}
	case same >= 0:
		return summary.Output{Value: domain.Value{May: leaf.Unknown().May, Traits: a.Traits & domain.Presumed}, Same: same + 1}
	case leaf.Class == domain.ErrorLeaf:
		if a.Origin.Is(Input) {
			out.Cause = a.Origin.input + 1
		}
		if a.May == domain.Positive {
			out.Traits &^= domain.Fallible
		}
	case leaf.Class == domain.PointerLeaf && a.ref != 0:
		out.Traits |= domain.Local
	case leaf.Class == domain.EnumLeaf, leaf.Class == domain.TagLeaf:
		out.Traits = 0
	case leaf.Class == domain.BoolLeaf && a.Traits.Unclassified() && !w.Own.HasResult():
	case a.Asks():
		out.Value = domain.PositiveValue
	default:
		out.Value = domain.Value{May: a.May}
	}
	return out
}

// sources returns the places that ask for the requeue, as this function's contract lists them.
func (o *Origin) sources() []summary.Source {
	if !o.Is(Received) {
		return o.Made
	}
	made := slices.Clone(o.Made[:min(len(o.Made), summary.MaxSources)])
	for i := range made {
		made[i].Via = o.Target.Name
	}
	return made
}

func (o *Origin) callback() summary.Callback {
	if o.Outcome == nil {
		return summary.Callback{}
	}
	return o.Outcome.Callback
}
