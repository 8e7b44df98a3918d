package requeue

import (
	"go/token"
	"slices"
	"sync"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/check/obligation"
	"github.com/reconcilelint/reconcilelint/internal/domain"
	"github.com/reconcilelint/reconcilelint/internal/effect"
	"github.com/reconcilelint/reconcilelint/internal/interp"
	"github.com/reconcilelint/reconcilelint/internal/summary"
	"github.com/reconcilelint/reconcilelint/internal/trace"
)

// A Drop is a requeue that reaches a return with no requeue and no certain error.
type Drop struct {
	Pos    token.Pos // the call, or the assignment
	Callee string    // empty for an assignment
	Made   summary.Source
	Cause  Cause
	At     token.Pos // where the cause shows, if it has a place
	Var    string    // the variable that held the requeue, if any
	Field  string    // the field that asks for it
	Return token.Pos // invalid at the end of a function with no results
	// Untested says that Return gives the error of a call, rather than nil.
	Untested bool
	// HasResult says that the function could have returned the requeue.
	HasResult bool
	Carried   bool // the callee returns it in a carrier
	Foreign   bool // that, or a bare delay, is not what the function returns
	InError   bool // the requeue is an error
	Fails     bool // what is dropped is a carrier with an error in it
	// Requeues says that the function always goes on to ask for another requeue, so that only that error is lost.
	Requeues bool
	// Doubtful says that it is a default which another path returns, or that nothing shows a requeue
	// but the signature of the callee, and of the deferred one that answers in its place.
	Doubtful bool

	Waits []effect.Wait // of all the requeues that are dropped here
}

// findDrops asks of each requeue whether some path drops it.
func (c *checker) findDrops(owed []*obligation.Obligation) {
	for _, o := range owed {
		if o.Kind == obligation.RequeueError {
			c.findDroppedError(o)
		}
	}
	if !slices.ContainsFunc(owed, func(o *obligation.Obligation) bool {
		return o.Kind == obligation.Requeue || o.Kind == obligation.PairedRequeue
	}) {
		return
	}
	r := newRouter(c.Graph)
	records := sync.OnceValue(func() records { return c.findRecords(r.route(goal{tested: true, assuming: true})) })
	reported := make(map[ssa.Instruction]int) // indices of Drops
	for _, owed := range owed {
		o := owed.Origin
		switch {
		case owed.Kind == obligation.PairedRequeue:
			// A path that fails for another reason, or asks for another requeue, says nothing of this one.
			if !o.Escapes && !c.adopted[o] || r.search(owed) != nil {
				c.faults.ignored = append(c.faults.ignored, o.Outcome.Pairs...)
			}
		case owed.Kind != obligation.Requeue:
		case o.Is(interp.Written) && o.Escapes:
			// res := Result{Requeue: true}
			// if done { res = Result{} }
			// It is a default, which another path returns.
		default:
			found := r.search(owed)
			if found == nil || c.givesQuietSteps(o) || c.siblingDecides(o) || c.mayMeanMore(o, found) || records().carry(o, found) {
				continue
			}
			// An accumulator that is lost is one fault, whatever is in it.
			cause := o.Instr
			if o.Is(interp.Received) && !o.Call.Discards(o.Target, o.Outcome) && (o.Target.In == domain.InAccumulator || !o.Target.HasResult()) {
				cause = found.exit.Return
			}
			if _, ok := reported[cause]; !ok {
				reported[cause] = len(c.faults.Drops)
				c.faults.Drops = append(c.faults.Drops, c.diagnose(o, found))
			}
			drop := &c.faults.Drops[reported[cause]]
			if drop.Requeues && !found.requeues {
				*drop = c.diagnose(o, found)
			}
			drop.Waits = appendWaits(drop.Waits, o)
		}
	}
}

func appendWaits(waits []effect.Wait, o *interp.Origin) []effect.Wait {
	for _, made := range o.Made {
		if !slices.Contains(waits, made.Wait) {
			waits = append(waits, made.Wait)
		}
	}
	return waits
}

// siblingDecides reports whether the function returns the Result from o under
// a test of another result of that call, as in "if !ready { return res, nil }".
// The Result then means something only in that case.
func (c *checker) siblingDecides(o *interp.Origin) bool {
	if !o.Is(interp.Received) || !o.Target.HasResult() {
		return false
	}
	result := o.Call.Result(o.Target.Result)
	if result == nil || bindingOf(result) == nil {
		return false
	}
	// for state != nil { state, res, err = state() }
	if obligation.NextState(o.Target.Sig) >= 0 && trace.IsInLoop(o.Instr.Block()) && o.Escapes {
		return true
	}
	variable := trace.VariableAt(bindingOf(result).Addr)
	return variable != nil && slices.ContainsFunc(c.siblingBranches()[o.Instr], func(branch *ssa.BasicBlock) bool {
		return slices.ContainsFunc(branch.Succs, func(succ *ssa.BasicBlock) bool { return c.returnIn(succ, variable) != nil })
	})
}

// findSiblingBranches returns, for each call, the blocks that branch on a result beside its requeue.
func (c *checker) findSiblingBranches() map[ssa.Instruction][]*ssa.BasicBlock {
	found := make(map[ssa.Instruction][]*ssa.BasicBlock)
	for _, m := range c.Marks(interp.TestedSibling) {
		if branch, ok := m.Instr.(*ssa.If); ok && !slices.Contains(found[m.Origin.Instr], branch.Block()) {
			found[m.Origin.Instr] = append(found[m.Origin.Instr], branch.Block())
		}
	}
	return found
}
