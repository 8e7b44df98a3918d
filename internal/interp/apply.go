package interp

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/domain"
	"github.com/reconcilelint/reconcilelint/internal/model"
	"github.com/reconcilelint/reconcilelint/internal/plan"
	"github.com/reconcilelint/reconcilelint/internal/summary"
	"github.com/reconcilelint/reconcilelint/internal/trace"
)

// An application is one outcome of a call on one path.
type application struct {
	*state
	call    *plan.Call
	target  plan.Target
	outcome *summary.Outcome
	inputs  []Atom
	outputs []Atom
}

// apply forks p once for each outcome of t that its arguments allow.
func (w *walker) apply(p *state, s *plan.Call, t plan.Target) []*state {
	inputs := w.arguments(p, s, t)
	var apps []*application
	for i := range t.Outcomes {
		a := &application{state: p.clone(), call: s, target: t, outcome: &t.Outcomes[i], inputs: slices.Clone(inputs)}
		if w.assume(a) {
			w.produce(a)
			apps = append(apps, a)
		}
	}

	apps = keepMerged(apps, t, inputs)
	w.releaseUndecided(apps, t, inputs)

	// Beside a Result, each outcome shows its error. Alone, an error is
	// certain only if the function cannot but return one.
	doubtful := !t.HasResult() && t.Err >= 0 &&
		slices.ContainsFunc(apps, func(a *application) bool { return a.outputs[t.Err].May != domain.Positive })
	var forks []*state
	for _, a := range apps {
		if doubtful && a.outputs[t.Err].Certain() {
			a.outputs[t.Err].id = 0
			a.outputs[t.Err].Traits |= domain.Unproven
		}
		if !w.receiveDiscarded(a) {
			w.receive(a)
		}
		a.receivePostponed()
		a.markFailure(s, a.outputs)
		w.deliver(a)
		forks = append(forks, a.state)
	}
	return forks
}

// arguments returns the inputs that s gives to t. What t has no input for escapes.
func (w *walker) arguments(p *state, s *plan.Call, t plan.Target) []Atom {
	var inputs []Atom
	for i, l := range t.Params {
		arg := trace.Arg(s.CallCommon, t.Sig, i)
		switch {
		case arg == nil:
			inputs = append(inputs, unknowns(l.Deep())...)
		case (l.IsCore() || len(l) > 0 && l[0].Decides()) && len(l) == len(w.Layout(arg.Type())) && (l[0].Elem == nil) == (w.Layout(arg.Type())[0].Elem == nil):
			inputs = append(inputs, w.unpack(p, l, w.read(p, arg))...)
		default:
			inputs = append(inputs, unknowns(l.Deep())...)
			if made, ok := arg.(*ssa.MakeInterface); ok && len(l) == 1 {
				inputs[len(inputs)-1].Value = domain.Holding(made.X.Type())
			}
			if model.IsPrintLike(t.Sig) {
				w.log(p, s)
				continue
			}
			for _, v := range w.Spread(arg) {
				w.escape(p, w.read(p, v)...)
			}
		}
	}
	for i, a := range inputs {
		switch leaf := t.Inputs[i]; {
		case slices.Contains(t.Keeps, i):
			a.ref = 0 // the outcomes say what becomes of the object
			w.keep(p, a)
		case a.Has(domain.InRequeue) && !leaf.IsRequeueField() && leaf.Class != domain.PointerLeaf:
			w.escape(p, a) // a contract does not follow a requeue out of its Result
		case a.Has(domain.InRequeue) && len(t.Results) == 0:
			p.mark(Logged, a.Origin, s.Instr)
		}
	}
	return inputs
}

// assume narrows the arguments to what the outcome needs, and reports whether it can.
func (w *walker) assume(a *application) bool {
	isTest := len(a.target.Results) == 1 && len(a.target.Results[0]) == 1 && a.target.Results[0][0].Decides()
	for _, g := range a.outcome.Given {
		before := a.inputs[g.Input]
		w.noteTest(a.state, before, a.call.Instr)
		in, ok := w.narrow(a.state, before, g.Value)
		if !ok {
			return false
		}
		if a.target.Inputs[g.Input].Class == domain.ErrorLeaf && in.May != domain.Zero {
			if g.Has(domain.Classified) {
				in = a.classify(in, g.Traits&domain.Provenance, g.Is)
			}
			if isTest && in.May == domain.Positive {
				in = a.retag(in, 0, domain.Unproven)
			} else if in.May != before.May {
				in = a.retag(in, domain.Unproven, 0)
			}
		}
		a.inputs[g.Input] = in
	}
	if a.outcome.Callback.Param > 0 {
		a.callback = a.outcome.Callback
	}
	return true
}

// produce works out the outputs of the outcome for these arguments.
func (w *walker) produce(a *application) {
	for i, out := range a.outcome.Outputs {
		v, leaf := Atom{Value: out.Value}, a.target.Outputs[i]
		switch {
		case out.Same > 0:
			v = a.inputs[out.Same-1]
			v.Value = out.Copy(v.Value)
			if a.unwinding && v.Has(domain.InRequeue) && v.Origin.Is(Received) && w.IsDeferred(v.Origin.Instr) {
				v.Traits |= domain.MergedInDefer
			}
		case leaf.Class == domain.ErrorLeaf && out.May != domain.Zero:
			v = w.produceError(a, out)
		case i == a.target.Err && a.target.NeverFails():
			// Whoever tests the error means that branch to be right when it does fail.
			v.Value = domain.Value{May: domain.Zero | domain.Positive, Traits: domain.Fallible | domain.CannotFailYet}
		case out.Has(domain.FromAPI):
			v.Origin, v.Traits = w.origin(originKey{Kind: Failed, Instr: a.call.Instr}), v.Traits|domain.HelperVerdict
		case leaf.Decides() && !a.target.HasResult():
			for j, in := range a.inputs {
				if a.target.Inputs[j].Class == domain.ErrorLeaf {
					v = withEvidence(v, in)
				}
			}
		}
		if leaf.Class == domain.ErrorLeaf && v.May == domain.Zero {
			v = Atom{Value: domain.ZeroValue}
		} else if leaf.Class == domain.ErrorLeaf && leaf.In != domain.Bare && (leaf.In == domain.InAccumulator || i > 0 && a.target.Outputs[i-1].Class == domain.LengthLeaf) {
			v.Traits |= domain.Unproven // it is one of many, which nobody has put beside a requeue on purpose
		}
		a.outputs = append(a.outputs, v)
	}
}

func (w *walker) produceError(a *application, out summary.Output) Atom {
	err := Atom{Value: out.Value, Origin: w.origin(originKey{Kind: Failed, Instr: a.call.Instr})}
	if a.call.RunsAPICallback && err.Is == "" && !err.Has(domain.FromAPI) {
		err.Traits |= domain.FromAPI
	}
	if err.Has(domain.OfOwnKey) && !a.call.PassesOwnKey() {
		err.Traits &^= domain.OfOwnKey
	}
	if out.Cause == 0 {
		return err
	}
	cause := a.inputs[out.Cause-1]
	if cause.May == domain.Zero {
		return err
	}
	err.Origin, err.Beside, err.Traits = cause.Origin, cause.besideOfWrap(), err.Traits&^domain.Provenance|cause.Traits&domain.Provenance
	if _, assumed := a.outcome.Assumes(out.Cause - 1); assumed {
		err.Traits = err.Traits&^domain.Unproven | cause.Traits&domain.Unproven
	}
	if out.Has(domain.Terminal) && !out.Has(domain.Succeeds) && !cause.Has(domain.Terminal) {
		err.Traits &^= domain.Terminal
		err = a.makeTerminal(err, a.call)
	}
	if err.Is == "" {
		err.Is, err.Traits = cause.Is, err.Traits|cause.Traits.Wrapped()
	}
	a.noteFlattened(cause, err, a.call)
	return err
}

// deliver puts the outputs in the call's register and behind its pointer arguments.
func (w *walker) deliver(a *application) {
	t := a.target
	in, out := 0, t.NumReturned
	for _, l := range t.Params {
		if len(l) > 0 && l[0].Elem != nil {
			n := len(l[0].Elem)
			if ptr := a.inputs[in]; ptr.ref != 0 && ptr.May != domain.Zero {
				w.writeBack(a, ptr.ref, in+1, out, n)
			} else {
				w.escape(a.state, a.outputs[out:out+n]...)
			}
			out += n
		}
		in += len(l.Deep())
	}

	v := a.call.Register()
	if v == nil {
		return
	}
	var results []Atom
	rest := a.outputs
	for i, l := range t.Results {
		n := len(l.Deep())
		if actual := w.Layout(a.call.Signature().Results().At(i).Type()); len(actual) != len(l) || len(l) == 1 && len(actual.Deep()) != n {
			results = append(results, unknowns(actual)...) // its type is a type parameter
		} else {
			results = append(results, w.pack(a.state, holderKey{v, 1 + i}, l, rest[:n])...)
		}
		rest = rest[n:]
	}
	if w.Tracks(v) || t.HasResult() {
		w.define(a.state, v, results...)
	} else if len(results) > 0 && !w.OnlyDescribes(a.call, t) {
		w.escape(a.state, a.inputs...) // its verdict goes where the walk does not follow
	}
}

// writeBack stores the n outputs from out on that differ from the inputs from in on.
func (w *walker) writeBack(a *application, to slot, in, out, n int) {
	for j := range n {
		if a.outcome.Outputs[out+j].Same != in+j+1 {
			w.write(a.state, to+slot(j), a.outputs[out+j:out+j+1])
		}
	}
}
