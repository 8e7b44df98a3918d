package check

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/check/apierror"
	"github.com/reconcilelint/reconcilelint/internal/check/obligation"
	"github.com/reconcilelint/reconcilelint/internal/check/requeue"
	"github.com/reconcilelint/reconcilelint/internal/check/workqueue"
	"github.com/reconcilelint/reconcilelint/internal/interp"
	"github.com/reconcilelint/reconcilelint/internal/summary"
)

// Faults are what all the checks found.
type Faults struct {
	Requeue  requeue.Faults
	APIError apierror.Faults
	Queue    workqueue.Faults
}

// Add appends the faults of another function.
func (f *Faults) Add(more Faults) {
	f.Requeue.Add(more.Requeue)
	f.APIError.Add(more.APIError)
	f.Queue.Add(more.Queue)
}

// Function returns the faults in g, its endings, and its contract, to which the checks add
// what callers must know of those faults. The contract is nil if there is none.
func Function(g *interp.Graph) (Faults, Endings, *summary.Contract) {
	owed, outcomes := obligation.All(g), g.Outcomes()
	faults := Faults{
		Requeue:  requeue.Check(g, owed, outcomes),
		APIError: apierror.Check(g, owed, outcomes),
		Queue:    workqueue.Check(g, owed),
	}
	// A carrier that is dropped takes its error with it.
	faults.APIError.Swallows = slices.DeleteFunc(faults.APIError.Swallows, func(s apierror.Swallow) bool {
		return slices.ContainsFunc(faults.Requeue.Drops, func(d requeue.Drop) bool { return d.Carried && d.Pos == s.From.Pos && d.Return == s.Return })
	})
	endings := endingsOf(g, owed)
	if len(outcomes) == 0 && g.Panics && g.MayRecover() {
		return faults, endings, nil
	}
	contract := summary.New(g.Own, outcomes, g.Keeps)
	contract.Pick(g.Own, g.Picks)
	return faults, endings, contract
}
