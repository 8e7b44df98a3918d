package interp

import (
	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/domain"
	"github.com/reconcilelint/reconcilelint/internal/model"
	"github.com/reconcilelint/reconcilelint/internal/plan"
	"github.com/reconcilelint/reconcilelint/internal/summary"
)

// This file makes the errors that tell a framework what to do.

// makeTerminal returns err as the error, not to be retried, that s makes of it.
func (p *state) makeTerminal(err Atom, s *plan.Call) Atom {
	if !err.Has(domain.Terminal) && err.Origin.Is(Failed) {
		p.markValue(MadeTerminal, err.Origin, s.Instr, err.Value)
	}
	err.Traits |= domain.Terminal | domain.SignalOf(s.API)
	return err
}

// postpone returns err as the error, made at instr, that asks for a requeue.
func (w *walker) postpone(err Atom, api model.API, instr ssa.Instruction) Atom {
	err.Origin = w.origin(originKey{Kind: Failed, Instr: instr})
	if err.Origin.Made == nil {
		err.Origin.Made = []summary.Source{w.source(instr, "", false)}
	}
	// Whatever it was made from, it has been dealt with.
	err.id, err.Traits = 0, err.Traits&^(domain.Signal|domain.Provenance)|domain.SignalOf(api)
	return err
}

// noteFlattened marks that s has made err of from, and left out the requeue that from asks for.
func (p *state) noteFlattened(from, err Atom, s *plan.Call) {
	if from.Has(domain.Postpones) && !err.Has(domain.Postpones) && from.Origin.Is(Failed) && s.Framework == nil {
		p.mark(Flattened, from.Origin, s.Instr)
	}
}

// receivePostponed takes on the requeue that the error of the outcome asks for, if any.
func (a *application) receivePostponed() {
	if t := a.target; t.Err >= 0 && len(a.outcome.Made) > 0 && a.outcome.Value(t.Err).Has(domain.Postpones) {
		o := a.outputs[t.Err].Origin
		if o.Is(Failed) && o.Call == a.call {
			o.Target, o.Made = t, a.outcome.Made
			a.mark(Postponed, o, a.call.Instr)
		}
	}
}
