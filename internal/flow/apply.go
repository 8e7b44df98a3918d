package flow

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/model"
	"github.com/reconcilelint/reconcilelint/internal/trace"
)

// An application is one outcome of a call on one path.
type application struct {
	*path
	site    *site
	target  target
	outcome *Outcome
	inputs  []atom
	outputs []atom
}

// apply forks p once for each outcome of t that its arguments allow.
func (w *walker) apply(p *path, s *site, t target) []*path {
	inputs := w.arguments(p, s, t)
	var apps []*application
	for i := range t.Outcomes {
		a := &application{path: p.clone(), site: s, target: t, outcome: &t.Outcomes[i], inputs: slices.Clone(inputs)}
		if w.assume(a) {
			w.produce(a)
			apps = append(apps, a)
		}
	}

	// Beside a Result, each outcome shows its error. Alone, an error is
	// certain only if the function cannot but return one.
	doubtful := !t.hasResult() && t.err >= 0 &&
		slices.ContainsFunc(apps, func(a *application) bool { return a.outputs[t.err].May != Positive })
	var forks []*path
	for _, a := range apps {
		if doubtful && a.outputs[t.err].Certain() {
			a.outputs[t.err].id = 0
			a.outputs[t.err].Traits |= Unproven
		}
		w.receive(a)
		w.deliver(a)
		forks = append(forks, a.path)
	}
	return forks
}

// arguments returns the inputs that s gives to t. What t has no input for escapes.
func (w *walker) arguments(p *path, s *site, t target) []atom {
	var inputs []atom
	for i, l := range t.params {
		arg := trace.Arg(s.CallCommon, t.sig, i)
		switch {
		case arg == nil:
			inputs = append(inputs, unknowns(l.deep())...)
		case (l.isCore() || len(l) > 0 && l[0].decides()) && len(l) == len(w.layout(arg.Type())) && (l[0].elem == nil) == (w.layout(arg.Type())[0].elem == nil):
			inputs = append(inputs, w.unpack(p, l, w.read(p, arg))...)
		default:
			inputs = append(inputs, unknowns(l.deep())...)
			if made, ok := arg.(*ssa.MakeInterface); ok && len(l) == 1 {
				inputs[len(inputs)-1].Value = holding(made.X.Type())
			}
			if model.IsPrintLike(t.sig) {
				w.log(p, s)
				continue
			}
			for _, v := range w.spread(arg) {
				w.escape(p, w.read(p, v)...)
			}
		}
	}
	for i, a := range inputs {
		switch leaf := t.inputs[i]; {
		case slices.Contains(t.Keeps, i):
			a.ref = 0 // the outcomes say what becomes of the object
			w.keep(p, a)
		case a.has(carries) && !leaf.isField() && leaf.class != pointerLeaf:
			w.escape(p, a) // a contract does not follow a requeue out of its Result
		case a.has(carries) && len(t.results) == 0:
			p.mark(logged, a.src, s.instr)
		}
	}
	return inputs
}

// assume narrows the arguments to what the outcome needs, and reports whether it can.
func (w *walker) assume(a *application) bool {
	isTest := len(a.target.results) == 1 && len(a.target.results[0]) == 1 && a.target.results[0][0].decides()
	for _, g := range a.outcome.Given {
		before := a.inputs[g.Input]
		w.noteTest(a.path, before, a.site.instr)
		in, ok := w.narrow(a.path, before, g.Value)
		if !ok {
			return false
		}
		if a.target.inputs[g.Input].class == errorLeaf && in.May != Zero {
			if g.has(Classified) {
				in = a.classify(in, g.Traits&provenance)
			}
			if isTest && in.May == Positive {
				in = a.retag(in, 0, Unproven)
			} else if in.May != before.May {
				in = a.retag(in, Unproven, 0)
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
		v, leaf := atom{Value: out.Value}, a.target.outputs[i]
		switch {
		case out.Same > 0:
			v = a.inputs[out.Same-1]
			if out.has(Presumed) && v.May != Positive && v.May&Positive != 0 {
				v.Traits |= Presumed
			}
			if a.unwinding && v.has(carries) && v.src.is(received) && w.isDeferred(v.src.instr) {
				v.Traits |= merged
			}
		case leaf.class == errorLeaf && out.May != Zero:
			v = w.produceError(a, out)
		case i == a.target.err && a.target.neverFails():
			// Whoever tests the error means that branch to be right when it does fail.
			v.Value = Value{May: Zero | Positive, Traits: Fallible | dormant}
		case out.has(FromAPI):
			v.src, v.Traits = w.origin(originKey{kind: failed, instr: a.site.instr}), v.Traits|indirect
		case leaf.decides() && !a.target.hasResult():
			for j, in := range a.inputs {
				if a.target.inputs[j].class == errorLeaf {
					v = withEvidence(v, in)
				}
			}
		}
		if leaf.class == errorLeaf && v.May == Zero {
			v = atom{Value: zero}
		}
		a.outputs = append(a.outputs, v)
	}
}

// neverFails reports whether t has an error but no Result, and always returns nil for it.
func (t target) neverFails() bool {
	return !t.hasResult() && !slices.ContainsFunc(t.Outcomes, func(o Outcome) bool { return o.Outputs[t.err].May != Zero })
}

func (w *walker) produceError(a *application, out Output) atom {
	err := atom{Value: out.Value, src: w.origin(originKey{kind: failed, instr: a.site.instr})}
	if a.site.relays && err.Is == "" && !err.has(FromAPI) {
		err.Traits |= FromAPI
	}
	if out.Cause == 0 {
		return err
	}
	cause := a.inputs[out.Cause-1]
	if cause.May == Zero {
		return err
	}
	err.src, err.mate, err.Traits = cause.src, cause.mateOfWrap(), err.Traits&^provenance|cause.Traits&provenance
	if _, assumed := a.outcome.given(out.Cause - 1); assumed {
		err.Traits = err.Traits&^Unproven | cause.Traits&Unproven
	}
	if out.has(Terminal) && !cause.has(Terminal) {
		err.Traits &^= Terminal
		err = w.makeTerminal(a.path, err, a.site.Pos(), a.target.name)
	}
	if err.Is == "" {
		err.Is, err.Traits = cause.Is, err.Traits|cause.Traits&identity
	}
	return err
}

// receive takes on the requeue of the outcome, if the callee made one.
func (w *walker) receive(a *application) {
	t := a.target
	asking := t.asking(func(i int) Value { return a.outputs[i].Value })
	writes := slices.ContainsFunc(t.outputs[t.nResult:], leaf.isField)
	if len(a.outcome.Made) == 0 || asking < 0 && !writes {
		return
	}

	// A merge helper that answers a requeue with one of its own only passes it on.
	var o *origin
	for _, g := range a.outcome.Given {
		if in := a.inputs[g.Input]; in.has(carries) && in.Asks() && t.inputs[g.Input].isField() {
			o = in.src
		}
	}
	fresh := o == nil
	if fresh {
		o = w.origin(originKey{kind: received, instr: a.site.instr, outcome: a.outcome})
		o.callee, o.made = t.name, a.outcome.Made
	}

	var state Traits
	for i, in := range a.inputs {
		if t.inputs[i].class == errorLeaf && in.May != Zero && !a.outcome.Made[0].At.IsValid() {
			state |= guessed
		}
	}
	err := atom{Value: zero}
	if t.err >= 0 && a.outputs[t.err].May != Zero && asking >= 0 {
		if old := a.outputs[t.err].mate; old != nil && old != o && !slices.Contains(o.replaces, old) {
			o.replaces = append(o.replaces, old)
		}
		a.outputs[t.err].mate = o
		if err = a.outputs[t.err]; a.outcome.Pair != NoPair {
			state |= paired
		}
		if !err.Certain() {
			state |= early
		}
		if out := a.outcome.Outputs[t.err]; out.Same > 0 || out.Cause > 0 {
			state |= handed
		}
	}
	for i, leaf := range t.outputs {
		switch out := &a.outputs[i]; {
		case out.has(carries), leaf.class == errorLeaf, i >= t.nResult && (!leaf.isField() || !out.Asks()):
		case leaf.isField() || i == t.pointer():
			out.src, out.Is, out.Not, out.Traits = o, "", "", out.Traits&(Presumed|Local)|carries|state
		case leaf.class != pointerLeaf && leaf.class != otherLeaf:
			out.src, out.Traits = o, sibling
		}
	}
	if fresh && asking >= 0 && err.May != Positive {
		a.mark(owed, o, a.site.instr)
	}
	if state&paired != 0 && len(a.outcome.pairs) > 0 {
		a.mark(pairedUp, o, a.site.instr)
	}
}

// deliver puts the outputs in the call's register and behind its pointer arguments.
func (w *walker) deliver(a *application) {
	t := a.target
	in, out := 0, t.nResult
	for _, l := range t.params {
		if len(l) > 0 && l[0].elem != nil {
			n := len(l[0].elem)
			if ptr := a.inputs[in]; ptr.ref != 0 && ptr.May != Zero {
				w.writeBack(a, ptr.ref, in+1, out, n)
			} else {
				w.escape(a.path, a.outputs[out:out+n]...)
			}
			out += n
		}
		in += len(l.deep())
	}

	v := a.site.value()
	if v == nil {
		return
	}
	var results []atom
	rest := a.outputs
	for i, l := range t.results {
		n := len(l.deep())
		if actual := w.layout(a.site.Signature().Results().At(i).Type()); len(actual) != len(l) || len(l) == 1 && len(actual.deep()) != n {
			results = append(results, unknowns(actual)...) // its type is a type parameter
		} else {
			results = append(results, w.pack(a.path, storeKey{v, 1 + i}, l, rest[:n])...)
		}
		rest = rest[n:]
	}
	if w.tracks(v) || t.hasResult() {
		w.define(a.path, v, results...)
	} else if len(results) > 0 {
		w.escape(a.path, a.inputs...) // its verdict goes where the walk does not follow
	}
}

// writeBack stores the n outputs from out on that differ from the inputs from in on.
func (w *walker) writeBack(a *application, to slot, in, out, n int) {
	for j := range n {
		if a.outcome.Outputs[out+j].Same != in+j+1 {
			w.write(a.path, to+slot(j), a.outputs[out+j:out+j+1])
		}
	}
}
