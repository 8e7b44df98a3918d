package interp

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/domain"
	"github.com/reconcilelint/reconcilelint/internal/model"
	"github.com/reconcilelint/reconcilelint/internal/plan"
	"github.com/reconcilelint/reconcilelint/internal/summary"
)

// convert returns what c makes of the leaves of a carrier, and whether that asks for a requeue.
func convert(c summary.Conversion, leaves []Atom) (requeue, delay, err Atom, asks domain.Signs) {
	values := make([]domain.Value, len(leaves))
	for i, a := range leaves {
		values[i] = a.Value
	}
	atom := func(out summary.Output) Atom {
		if out.Same == 0 {
			return Atom{Value: out.Value}
		}
		a := leaves[out.Same-1]
		a.Value = out.Value
		return a
	}
	rule, asks := c.Of(values)
	return atom(rule.Requeue), atom(rule.Delay), atom(rule.Err), asks
}

// box puts a value in an interface that is a carrier.
func (w *walker) box(p *state, instr *ssa.MakeInterface) {
	l, from := w.Layout(instr.Type()), w.Layout(instr.X.Type())
	x := w.read(p, instr.X)
	c, converted := w.Conversion(instr.X.Type())
	if !converted {
		w.escape(p, x...)
		w.define(p, instr, append([]Atom{{Value: domain.PositiveValue}}, unknowns(l[1:])...)...)
		return
	}
	leaves := w.unpack(p, from, x)
	requeue, delay, err, asks := convert(c, leaves[len(leaves)-len(w.Layout(model.TypeNameOf(instr.X.Type()).Type())):])
	if asks == domain.Positive && !requeue.Asks() && !delay.Asks() {
		requeue = Atom{Value: domain.PositiveValue}
	}
	atoms := []Atom{domain.TagAt: {Value: domain.Tag(instr.X.Type())}, domain.RequeueAt: requeue, domain.DelayAt: delay, domain.ErrorAt: err}
	w.claim(atoms[domain.RequeueAt:domain.ErrorAt], l[domain.RequeueAt:], instr)
	w.define(p, instr, atoms...)
}

// claim gives an origin to those of atoms that ask for a requeue and have none: that of another, or else at.
func (w *walker) claim(atoms []Atom, l domain.Layout, at ssa.Instruction) {
	var o *Origin
	for i, a := range atoms {
		if l[i].IsRequeueField() && a.isRequeue() {
			o = a.Origin
		}
	}
	for i, a := range slices.Backward(atoms) {
		if !l[i].IsRequeueField() || !a.Asks() || a.Has(domain.InRequeue) {
			continue
		}
		if o == nil {
			if o = w.origin(originKey{Kind: Written, Instr: at}); o.Made == nil {
				o.Made = []summary.Source{w.source(at, summary.FormatDelay(a.Is), false)}
			}
		}
		atoms[i].Origin, atoms[i].Is, atoms[i].Not, atoms[i].Traits = o, "", "", a.Traits&domain.Presumed|domain.InRequeue
	}
}

// settleCarrier makes the carrier among outs show whether it asks for a requeue, as it leaves at ret.
func (w *walker) settleCarrier(outs []Atom, ret *ssa.Return) {
	s := w.Own
	leaves, l := outs[s.From:s.To], s.Outputs[s.From:s.To]
	if s.Pointer() >= 0 {
		if leaves[0].May == domain.Zero {
			return
		}
		leaves, l = leaves[1:], l[1:]
	}
	t, last := s.Sig.Results().At(s.Result).Type(), &leaves[len(leaves)-1]
	switch c, converted := w.Conversion(t); {
	case len(l) == 1: // a duration or a time
		if last.May != domain.Positive && last.May&domain.Positive != 0 {
			last.Traits |= domain.Presumed
		}
	case !converted || l[len(l)-1].Class != domain.RequeueLeaf || s.Asking(func(i int) domain.Value { return outs[i].Value }) >= 0 && !last.Asks():
	default:
		_, _, _, asks := convert(c, leaves)
		if asks == domain.Positive && s.Pointer() < 0 && c.AlwaysAsks() {
			asks |= domain.Zero // every value does, so the requeue is none of this one's
		}
		if asks == domain.Zero || last.May == domain.Zero || asks == domain.Positive && !last.Asks() {
			*last = Atom{Value: domain.Value{May: asks}}
		}
	}
	w.claim(leaves, l, ret)
}

// isCarriedInput reports whether a is a copy of a leaf of a carrier that the function is given.
func (w *walker) isCarriedInput(p *state, a Atom) bool {
	for i, slot := range w.inputs {
		if w.Own.Inputs[i].In >= domain.InCarrier && a.id != 0 && w.get(p, slot, 1)[0].id == a.id {
			return true
		}
	}
	return false
}

// keepMerged leaves out the ways in which a merge would lose a requeue that it is given.
// They stem from what the walk cannot know, such as which element of a slice a loop has come to.
func keepMerged(apps []*application, t plan.Target, inputs []Atom) []*application {
	keeps := func(a *application) bool {
		for i, out := range a.outputs {
			// What is merged from stays as it is in every outcome.
			varies := func(o summary.Outcome) bool { return o.Outputs[i] != a.outcome.Outputs[i] }
			if t.Outputs[i].IsRequeueField() && out.Asks() && (out.Has(domain.InRequeue) || len(a.outcome.Made) > 0) && slices.ContainsFunc(t.Outcomes, varies) {
				return true
			}
		}
		return false
	}
	for i, in := range inputs {
		if in.isRequeue() && t.Merges(t.Shape, i) && slices.ContainsFunc(apps, keeps) {
			return slices.DeleteFunc(apps, func(a *application) bool { return !keeps(a) })
		}
	}
	return apps
}

// releaseUndecided lets go of the carried requeues among inputs if the call gives
// a verdict on them that the walk cannot work out: either answer may be the one for a requeue.
func (w *walker) releaseUndecided(apps []*application, t plan.Target, inputs []Atom) {
	if len(t.Results) == 0 || t.HasResult() || len(t.Outputs) == 0 || !t.Outputs[0].Decides() || !slices.ContainsFunc(apps, func(a *application) bool {
		verdict := a.outputs[0]
		return verdict.May == domain.Zero|domain.Positive || verdict.May != apps[0].outputs[0].May
	}) {
		return
	}
	for i, in := range inputs {
		if t.Inputs[i].In >= domain.InCarrier && in.isRequeue() {
			for _, a := range apps {
				w.release(a.state, in.Origin)
			}
		}
	}
}

// evidenceBehind returns verdict as a sign of the API error that the carrier ptr points to, if there is one.
func (w *walker) evidenceBehind(p *state, verdict, ptr Atom, l domain.Leaf) Atom {
	if ptr.ref == 0 || l.In != domain.InCarrier {
		return verdict
	}
	for i, a := range w.get(p, ptr.ref, len(l.Elem)) {
		if l.Elem[i].Class == domain.ErrorLeaf {
			verdict = withEvidence(verdict, a)
		}
	}
	return verdict
}
