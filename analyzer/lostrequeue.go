package analyzer

import (
	"cmp"

	"github.com/reconcilelint/reconcilelint/internal/check/requeue"
	"github.com/reconcilelint/reconcilelint/internal/model"
)

func lostRequeue(r *reporter) {
	again := r.askedAgain()
	for _, d := range r.Requeue.Drops {
		if d.Cause == requeue.NeverBound {
			continue
		}
		how, where := describeLoss(d)
		subject := "requeue from " + d.Callee
		if d.Callee == "" {
			subject = "requeue assigned to " + cmp.Or(d.Var, "the Result")
		}
		i := issue{
			at: r.syntax(d.Pos), callee: cmp.Or(d.Callee, d.Var), message: subject + " " + how,
			path: []step{asks(d.Made, d.Pos), at(d.At, "%s", where), r.dropped(d)}, stake: waiting(d.Waits...), strict: again[d.Pos] || r.isPutOff(d) || d.Doubtful,
		}
		if d.Cause == requeue.Flattened {
			i.verdict = delayed("the error is retried with backoff, and logged as a failure")
		}
		r.report(i)
	}
}

// describeLoss words the cause of d for the message, and for the step where it shows.
func describeLoss(d requeue.Drop) (how, where string) {
	name := cmp.Or(d.Var, "the Result")
	if d.InError {
		name = "the error"
	}
	switch d.Cause {
	case requeue.Flattened:
		return "is hidden by a wrap, and becomes a plain error", "this hides it"
	case requeue.OnlyOnError:
		return "is returned only on the error branch", name + " is returned here, where a requeue would be ignored"
	case requeue.Overwritten:
		return "is overwritten before it is returned", name + " is overwritten here"
	case requeue.OverwrittenInLoop:
		return "is overwritten by the next turn of the loop", "the next turn overwrites " + name + "; return it in the loop, or merge the Results"
	case requeue.OverwrittenInDefer:
		return "is overwritten by a deferred function", "this runs after the return and overwrites " + name
	case requeue.Shadowed:
		return "goes into a new " + name + " that shadows the one returned", ""
	case requeue.OnlyLogged:
		return "is only logged", name + " is logged here"
	case requeue.WrongField:
		other := model.RequeueField
		if d.Field == other {
			other = model.DelayField
		}
		return "sets " + d.Field + ", but only " + other + " is tested", "this test misses it; use !" + name + ".IsZero()"
	case requeue.Tested:
		if !d.HasResult {
			return "is tested, then success is returned", ""
		}
		return "is tested, then an empty Result is returned", ""
	}
	if d.Callee == "" {
		return "is never returned", ""
	}
	return "is not returned on every path that succeeds", ""
}

// dropped is the step at which a requeue is lost for good.
func (r *reporter) dropped(d requeue.Drop) step {
	lost := "this returns no requeue and no error; "
	if d.Untested {
		lost = "this returns no requeue, and an error that may be nil; "
	}
	name := cmp.Or(d.Var, "the Result")
	value, that, wanted := name, "that", "is not zero"
	if d.Carried {
		wanted = "asks for a retry"
	}
	if d.Foreign {
		value, that = "a Result made from "+cmp.Or(d.Var, "what "+d.Callee+" returns"), "a Result made from that"
	}
	switch {
	case d.Cause == requeue.Flattened:
		return at(d.Return, "return the error of %s as it is", d.Callee)
	case d.InError:
		return at(d.Return, "this returns as if all were done; pass the error of %s on", d.Callee)
	case d.Requeues:
		return at(d.Return, "this returns without that error; keep the Result, and return it if it holds one")
	case !d.HasResult:
		return at(d.Return, "this returns as if all were done; give the function a Result and pass the requeue on")
	case d.Cause == requeue.NeverBound && d.Foreign:
		return at(d.Return, "%sreturn %s, if that %s", lost, value, wanted)
	case d.Cause == requeue.NeverBound:
		return at(d.Return, "%skeep the Result, and return it if it %s", lost, wanted)
	case (d.Cause == requeue.Tested || d.Callee == "") && !r.reaches(d.Var, d.Pos, d.Return):
		return at(d.Return, "%skeep %s in a variable declared outside its block, and return %s here", lost, name, that)
	case d.Cause == requeue.Tested || d.Callee == "":
		return at(d.Return, "%sreturn %s instead", lost, value)
	case d.Cause == requeue.Shadowed:
		return at(d.Return, "%sassign to %s with = instead of :=", lost, name)
	case d.Cause == requeue.OverwrittenInDefer:
		return at(d.Return, "%slet the deferred function set %s only if it is zero", lost, name)
	case !r.reaches(d.Var, d.Pos, r.afterStatement(d.Pos)):
		return at(d.Return, "%smove the call out of the if or switch that declares %s, and then return %s if it %s", lost, name, value, wanted)
	}
	return at(d.Return, "%safter the call, return %s if it %s", lost, value, wanted)
}
