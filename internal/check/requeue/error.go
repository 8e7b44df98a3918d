package requeue

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/check/obligation"
	"github.com/reconcilelint/reconcilelint/internal/domain"
	"github.com/reconcilelint/reconcilelint/internal/interp"
	"github.com/reconcilelint/reconcilelint/internal/model"
	"github.com/reconcilelint/reconcilelint/internal/plan"
)

// A handling is what a path has done with an error that asks for a requeue.
type handling struct {
	flattened, logged *plan.Call
}

// findDroppedError asks whether some path drops the error of owed, or hides what it asks for.
func (c *checker) findDroppedError(owed *obligation.Obligation) {
	o := owed.Origin
	d := Drop{Pos: o.Pos(), Callee: o.Target.Name, Made: o.Made[0], Waits: appendWaits(nil, o), InError: true}
	for t := range obligation.Follow(owed, func(h handling, _ *interp.Node, e interp.Edge) (handling, bool) { return c.handle(o, h, e) }) {
		switch e, h := t.Node.Exit, t.State; {
		case e == nil:
			continue
		case h.flattened != nil && e.Err.Origin == o && !e.Err.Has(domain.Postpones|domain.Terminal):
			d.Cause, d.At = Flattened, h.flattened.Pos()
		case !e.Done || !e.MaySucceed() || obligation.Translates(c.Graph, e) || slices.ContainsFunc(e.Outputs, func(a interp.Atom) bool { return a.Origin == o }):
			continue
		case o.Call.Result(o.Call.Signature().Results().Len()-1) == nil:
			d.Cause = NeverBound
		case h.logged != nil:
			d.Cause, d.At = OnlyLogged, h.logged.Pos()
		default:
			d.Cause = NotReturned
		}
		d.Return = t.Node.Exit.Return.Pos()
		c.faults.Drops = append(c.faults.Drops, d)
		return
	}
}

// handle returns h as it is beyond e, and false if e deals with the error from o.
func (c *checker) handle(o *interp.Origin, h handling, e interp.Edge) (handling, bool) {
	for _, m := range e.Marks {
		switch {
		case m.Kind == interp.JoinedResults, m.Kind == interp.Hypothetical, m.Kind == interp.Signalled:
			return h, false
		case m.Origin != o:
		case m.Kind == interp.Cleared, m.Kind == interp.Classified, m.Kind == interp.Kept, m.Kind == interp.Gathered:
			return h, false
		case m.Kind == interp.Flattened:
			h.flattened = c.Call(m.Instr)
		case m.Kind != interp.Passed:
		case c.Call(m.Instr).Role == model.Log:
			h.logged = c.Call(m.Instr)
		case c.Call(m.Instr).Role == model.Unknown && c.Call(m.Instr).Targets == nil:
			return h, false
		}
	}
	return h, true
}
