package flow

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/finding"
	"github.com/reconcilelint/reconcilelint/internal/model"
	"github.com/reconcilelint/reconcilelint/internal/trace"
)

// outcome describes a return in terms that hold for any caller.
func (w *walker) outcome(p *path, ret *ssa.Return, outs []atom) Outcome {
	s := w.own
	o := Outcome{Callback: p.callback}
	inputs := make([]atom, len(w.inputs))
	for i, slot := range w.inputs {
		inputs[i] = w.get(p, slot, 1)[0]
		v := inputs[i].Value
		if v.Traits &= provenance; v != s.inputs[i].unknown() {
			o.Given = append(o.Given, Assumption{i, v})
		}
	}
	for i, a := range outs {
		leaf := s.outputs[i]
		o.Outputs = append(o.Outputs, w.output(a, leaf, inputs))
		if leaf.isField() && a.has(carries) && a.May&Positive != 0 && !a.src.is(passed) {
			o.Made = append(o.Made, a.src.sources()...)
			if c := a.src.callback(); c.Param > 0 {
				o.Callback, o.Callback.ForwardsResult = c, true
			}
		}
	}
	if !s.hasResult() && s.err >= 0 && outs[s.err].May == Positive {
		w.keepZeros(ret, o.Outputs)
	}
	if s.err >= 0 && o.Callback.Error && outs[s.err].src.is(failed) {
		o.Callback.ForwardsError = slices.ContainsFunc(outs[s.err].src.site.targets, func(t target) bool {
			return slices.ContainsFunc(t.Outcomes, func(o Outcome) bool { return o.Callback.Param > 0 })
		})
	}
	if s.hasResult() {
		o.Returns = []finding.Position{finding.PositionOf(w.Fset, ret.Pos())}
	}
	return o
}

func (w *walker) output(a atom, leaf leaf, inputs []atom) Output {
	same := slices.IndexFunc(inputs, func(in atom) bool { return a.id != 0 && in.id == a.id && !a.has(text) })
	out := Output{Value: Value{May: a.May, Traits: a.Traits & lasting, Is: a.Is}}
	switch {
	case leaf.class == plainLeaf && !leaf.core && !w.own.hasResult(), a.has(text):
		return Output{Value: leaf.unknown()}
	case same >= 0:
		return Output{Value: Value{May: leaf.unknown().May, Traits: a.Traits & Presumed}, Same: same + 1}
	case leaf.class == errorLeaf:
		if a.src.is(passed) {
			out.Cause = a.src.input + 1
		}
		if a.May == Positive {
			out.Traits &^= Fallible
		}
	case leaf.class == pointerLeaf && a.ref != 0:
		out.Traits |= Local
	case leaf.class == enumLeaf:
		out.Traits = 0
	case leaf.class == boolLeaf && a.Traits.unclassified() && !w.own.hasResult():
	case a.Asks():
		out.Value = positive
	default:
		out.Value = Value{May: a.May}
	}
	return out
}

// keepZeros notes the nil in "return nil, err". That much of a helper's plain
// results is worth a fork: callers test them in place of the error.
func (w *walker) keepZeros(ret *ssa.Return, outputs []Output) {
	i := 0
	for j, l := range w.own.results {
		if len(l) == 1 && l[0].class == plainLeaf && storesZero(trace.ResultStore(ret, j)) {
			outputs[i].Value = zero
		}
		i += len(l.deep())
	}
}

// storesZero reports whether store zeroes a variable that no closure can change.
func storesZero(store *ssa.Store) bool {
	if store == nil {
		return false
	}
	cell, local := store.Addr.(*ssa.Alloc)
	c, constant := store.Val.(*ssa.Const)
	return local && !cell.Heap && constant && (c.Value == nil || constValue(c.Value) == zero)
}

// sources returns the places that ask for the requeue, as this function's contract lists them.
func (o *origin) sources() []Source {
	if !o.is(received) {
		return o.made
	}
	made := slices.Clone(o.made[:min(len(o.made), maxSites)])
	for i := range made {
		made[i].Via = o.callee
	}
	return made
}

func (o *origin) callback() Callback {
	if o.outcome == nil {
		return Callback{}
	}
	return o.outcome.Callback
}

// contract returns the function's contract, or nil if it has too many outcomes to be of use.
func (w *walker) contract() *Contract {
	outcomes, ok := w.own.simplify(w.outcomes.list)
	if !ok || len(outcomes) == 0 && w.panics && w.mayRecover() {
		return nil
	}
	slices.Sort(w.keeps)
	return &Contract{Outcomes: outcomes, Keeps: w.keeps, Delays: w.own.delayParams(outcomes)}
}

// mayRecover reports whether the function can return after a panic, which no path of the walk does.
func (w *walker) mayRecover() bool {
	for instr, s := range w.sites {
		_, deferred := instr.(*ssa.Defer)
		if deferred && s.inline == nil && s.Role == model.Unknown || trace.IsBuiltin(s.CallCommon, "recover") {
			return true
		}
	}
	return false
}

func (s *shape) delayParams(outcomes []Outcome) []int {
	var params []int
	input := 0
	for i, l := range s.params {
		if s.delay >= 0 && len(l) == 1 && l[0].class == durationLeaf &&
			slices.ContainsFunc(outcomes, func(o Outcome) bool { return o.Outputs[s.delay].Same == input+1 }) {
			params = append(params, i-(len(s.params)-s.sig.Params().Len()))
		}
		input += len(l.deep())
	}
	return params
}
