package requeue

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/interp"
	"github.com/reconcilelint/reconcilelint/internal/summary"
	"github.com/reconcilelint/reconcilelint/internal/trace"
)

// givesQuietSteps reports whether o comes from a helper that only passes on the Result of the steps that it is given,
// and none of those at this call can ask for a requeue. The helper's contract covers the steps of all its callers.
//
//	r.update(ctx, options().withVersion(v))
func (c *checker) givesQuietSteps(o *interp.Origin) bool {
	if !o.Is(interp.Received) || slices.ContainsFunc(o.Outcome.Made, func(s summary.Source) bool { return s.Via == "" }) {
		return false
	}
	run := c.onlyStep(o.Call.StaticCallee())
	if run == nil {
		return false
	}
	search := stepSearch{iface: run.Value.Type(), seen: make(map[ssa.Value]bool)}
	var given []ssa.Value
	for _, arg := range o.Call.Args {
		steps, complete := search.in(arg)
		if !complete && (len(steps) > 0 || search.isStep(arg)) {
			return false
		}
		given = append(given, steps...)
	}
	return len(given) > 0 && !slices.ContainsFunc(given, func(step ssa.Value) bool { return c.mayAsk(step, run.Method) })
}

// onlyStep returns a call of the one interface method from which helper, which may be nil, gets a Result.
// It returns nil if there is none, or helper has another source.
func (c *checker) onlyStep(helper *ssa.Function) (run *ssa.CallCommon) {
	if helper == nil {
		return nil
	}
	only := true
	trace.Instructions(helper, func(instr ssa.Instruction) {
		if call, ok := instr.(*ssa.Call); ok && c.Shape(call.Call.Signature()).HasResult() {
			only = only && call.Call.IsInvoke() && (run == nil || run.Method == call.Call.Method)
			run = &call.Call
		}
	})
	if !only {
		return nil
	}
	return run
}

// mayAsk reports whether that method of step may ask for a requeue.
func (c *checker) mayAsk(step ssa.Value, method *types.Func) bool {
	targets := c.Calls.Method(step, method)
	return targets.Open || slices.ContainsFunc(targets.Funcs, func(callee trace.Callee) bool {
		contract := c.Contract(callee)
		return contract == nil || slices.ContainsFunc(contract.Outcomes, func(o summary.Outcome) bool { return len(o.Made) > 0 })
	})
}

// A stepSearch finds the values of one interface type that an argument is built from.
type stepSearch struct {
	iface types.Type
	seen  map[ssa.Value]bool
}

func (s stepSearch) isStep(v ssa.Value) bool { return types.Identical(v.Type(), s.iface) }

// in returns the steps that v is, or that a literal or a chain of builder calls puts in it.
func (s stepSearch) in(v ssa.Value) (steps []ssa.Value, complete bool) {
	sources, complete := trace.Sources(v)
	if _, ok := v.Type().Underlying().(*types.Slice); ok {
		sources, complete = trace.Part(v, trace.Element)
	}
	add := func(more []ssa.Value, all bool) { steps, complete = append(steps, more...), complete && all }
	for _, source := range sources {
		if s.seen[source] {
			continue
		}
		s.seen[source] = true
		switch source := source.(type) {
		case *ssa.MakeInterface:
			if s.isStep(source) {
				steps = append(steps, source)
			} else {
				add(s.in(source.X))
			}
		case *ssa.Call:
			add(s.madeBy(source.Call.StaticCallee()))
			for _, arg := range source.Call.Args {
				if types.Identical(arg.Type(), source.Type()) || s.isStep(arg) {
					add(s.in(arg))
				}
			}
		default:
			complete = false
		}
	}
	return steps, complete
}

// madeBy returns the steps that fn, which may be nil, makes. They are all that it adds unless it calls another function.
func (s stepSearch) madeBy(fn *ssa.Function) (steps []ssa.Value, complete bool) {
	if fn == nil || fn.Blocks == nil {
		return nil, false
	}
	complete = true
	trace.Instructions(fn, func(instr ssa.Instruction) {
		switch instr := instr.(type) {
		case *ssa.MakeInterface:
			if s.isStep(instr) {
				steps = append(steps, instr)
			}
		case *ssa.Call:
			_, builtin := instr.Call.Value.(*ssa.Builtin)
			complete = complete && builtin
		}
	})
	return steps, complete
}
