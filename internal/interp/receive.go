package interp

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/domain"
	"github.com/reconcilelint/reconcilelint/internal/effect"
	"github.com/reconcilelint/reconcilelint/internal/summary"
)

// receive takes on the requeue of the outcome, if the callee made one.
func (w *walker) receive(a *application) {
	t := a.target
	asking := t.Asking(func(i int) domain.Value { return a.outputs[i].Value })
	for i, in := range a.inputs {
		if in.isRequeue() && in.Origin.Is(Received) && a.call.Converts(t, i, asking >= 0, len(a.outcome.Made) > 0) {
			w.release(a.state, in.Origin)
		}
	}
	writes := slices.ContainsFunc(t.Outputs[t.NumReturned:], domain.Leaf.IsRequeueField)
	if len(a.outcome.Made) == 0 || asking < 0 && !writes {
		return
	}

	// A merge helper that answers a requeue with one of its own only passes it on.
	var o *Origin
	for _, g := range a.outcome.Given {
		if in := a.inputs[g.Input]; in.isRequeue() && t.Inputs[g.Input].IsRequeueField() {
			o = in.Origin
		}
	}
	fresh := o == nil
	if fresh {
		o = w.origin(originKey{Kind: Received, Instr: a.call.Instr, Outcome: a.outcome})
		if o.Made == nil {
			o.Target, o.Made = t, w.sourcesAt(a)
		}
	}

	var state domain.Traits
	for i, in := range a.inputs {
		if t.Inputs[i].Class == domain.ErrorLeaf && in.May != domain.Zero && !a.outcome.Made[0].At.IsValid() {
			state |= domain.FromSignatureOnly
		}
	}
	err := Atom{Value: domain.ZeroValue}
	if t.Err >= 0 && a.outputs[t.Err].May != domain.Zero && asking >= 0 {
		if old := a.outputs[t.Err].Beside; old != nil && old != o && !slices.Contains(o.Replaces, old) {
			o.Replaces = append(o.Replaces, old)
		}
		a.outputs[t.Err].Beside = o
		if err = a.outputs[t.Err]; a.outcome.Pair != summary.NoPair {
			state |= domain.ReturnedAsPair
		}
		if !err.Certain() {
			state |= domain.ErrNotYetNonNil
		}
		if out := a.outcome.Outputs[t.Err]; out.Same > 0 || out.Cause > 0 {
			state |= domain.PairedByCallee
		}
	}
	for i, leaf := range t.Outputs {
		switch out := &a.outputs[i]; {
		case out.Has(domain.InRequeue), leaf.Class == domain.ErrorLeaf, i >= t.NumReturned && (!leaf.IsRequeueField() || !out.Asks()):
		case i == t.Pointer() && t.In == domain.InAccumulator:
		case leaf.IsRequeueField() || i == t.Pointer():
			out.Origin, out.Is, out.Not, out.Traits = o, "", "", out.Traits&(domain.Presumed|domain.Local)|domain.InRequeue|state
		case leaf.Class != domain.PointerLeaf && leaf.Class != domain.OtherLeaf:
			out.Origin, out.Traits = o, domain.BesideRequeue
		}
	}
	gathered := slices.ContainsFunc(t.Outputs[t.NumReturned:], func(l domain.Leaf) bool { return l.In == domain.InAccumulator })
	if fresh && (asking >= 0 || gathered) && err.May != domain.Positive {
		a.mark(Incurred, o, a.call.Instr)
	}
	if state&domain.ReturnedAsPair != 0 && len(a.outcome.Pairs) > 0 {
		a.mark(ArrivedPaired, o, a.call.Instr)
	}
}

// sourcesAt returns the places that ask for the outcome's requeue.
// If the callee only builds one, as requeueAfter(d) does, the wait is the caller's.
func (w *walker) sourcesAt(a *application) []summary.Source {
	made := a.outcome.Made
	if len(made) == 1 && made[0].At.IsValid() && made[0].Wait.Cause == effect.Always {
		made = slices.Clone(made)
		made[0].Wait = w.Effects.WaitAt(a.call.Instr, a.target.Delay < 0 || !a.outputs[a.target.Delay].Asks())
	}
	return made
}

// receiveDiscarded takes on the error in a carrier that is never bound, which no linter of errors can see.
// It reports whether there is one.
func (w *walker) receiveDiscarded(a *application) bool {
	t := a.target
	if !t.CarriesError() || a.outputs[t.Err].May == domain.Zero || !a.call.Discards(t, a.outcome) {
		return false
	}
	o := w.origin(originKey{Kind: Received, Instr: a.call.Instr, Outcome: a.outcome})
	o.Target, o.Made, o.Fails = t, []summary.Source{{Func: t.Name}}, true
	a.mark(Incurred, o, a.call.Instr)
	return true
}
