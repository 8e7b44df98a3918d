package apierror

import (
	"cmp"
	"go/token"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/check/obligation"
	"github.com/reconcilelint/reconcilelint/internal/domain"
	"github.com/reconcilelint/reconcilelint/internal/effect"
	"github.com/reconcilelint/reconcilelint/internal/interp"
	"github.com/reconcilelint/reconcilelint/internal/model"
	"github.com/reconcilelint/reconcilelint/internal/plan"
	"github.com/reconcilelint/reconcilelint/internal/trace"
)

// A Cause says how an error is left behind.
type Cause uint8

const (
	Discarded Cause = iota // it is never bound
	Ignored                // it is tested, and nothing is done about it
	Logged
	FallsThrough // it is tested for one kind
	NeverRead
	OneSided // another path returns it
	Inverted // it is returned only if it is nil
	Overwritten
	OverwrittenInLoop
	OverwrittenInDefer
)

// diagnose says how the error is left behind on t, and reports false if that may be meant.
func (s dropSearch) diagnose(t *obligation.Trail[fate], e *interp.Exit) (Drop, bool) {
	f, call := t.State, s.origin.Call
	d := Drop{From: s.apiCall(call, false), Subject: s.subject, Return: e.Return.Pos(), Step: call.IsStep}
	d.HasError, d.Direct = s.Own.Err >= 0 || isCallback(s.Func), call.Role.CallsAPI() || call.Targets == nil && !call.IsInvoke()
	d.Routine = call.Verb == model.VerbList && model.IsCached(trace.Named(call.CallCommon)) ||
		call.Verb == model.VerbDelete && trace.IsInLoop(call.Instr.Block())
	d.Creates = call.Verb.Creates() && s.subject == Write
	d.Cached, d.Scratch, d.MayPoll = readsOnlyCache(call), s.deletesScratch(call), s.isDispatched(e.Return)
	variable := variableOf(call)
	var overwrite token.Pos
	for _, m := range t.Marks() {
		switch later := s.Call(m.Instr); {
		case m.Kind == interp.Passed && m.Origin == s.origin && (f.logged && onlyLogs(later) || !f.logged && f.sorted):
			d.At = cmp.Or(d.At, later.Pos())
		case m.Kind == interp.Called && variable != nil && variableOf(later) == variable:
			overwrite = cmp.Or(overwrite, later.Pos())
		}
	}
	results := s.Func.Signature.Results()
	d.HasVerdict = !s.Own.HasResult() && slices.ContainsFunc(s.Own.Outputs[:s.Own.NumReturned], domain.Leaf.Decides)
	returning := slices.IndexFunc(s.Exits, func(other *interp.Exit) bool { return other.Err.Origin == s.origin })
	switch deferred := s.deferredWrite(e.Return); {
	case deferred.IsValid() && !s.IsDeferred(call.Instr) && e.ErrAtReturn.May != domain.Zero && s.comesFrom(returned(e.Return), call):
		d.Cause, d.At = OverwrittenInDefer, deferred
	case f.arm != nil && results.Len() > 0 && e.Err.May == domain.Zero:
		return d, false // the branch itself returns, which is a swallow if anything
	case d.HasVerdict && (s.subject < Deletion && errorOf(call) != nil || s.Func.Parent() != nil):
		return d, false // as in a poll, where false means "try again"
	case d.HasVerdict && errorOf(call) == nil && s.saysMore(e):
		return d, false // r.save(ctx); return true, nil
	case d.HasVerdict && s.subject == Deletion && f.logged && s.saysNotYet(e):
		return d, false // it will find the object again when its caller comes back
	case f.logged:
		d.Cause = Logged
	case s.Own.Err < 0 && results.Len() > 0, isCarried(call):
		return d, false
	case f.sorted && s.subject == Read && returning >= 0 && s.Exits[returning].Return.Pos() > e.Return.Pos() && !f.tested:
		return d, false // if IsNotFound(err) || app.Deleted() { return nil }; if err != nil { return err }
	case f.sorted && f.repeated && s.subject == Read:
		return d, false // a loop asks until the answer is of that kind
	case f.sorted && s.isUpdatedLater(call):
		return d, false
	case f.sorted:
		d.Cause, d.Probes = FallsThrough, s.isProbe(call)
	case errorOf(call) == nil:
		d.Cause, d.Routine = Discarded, s.isInterim(call)
	case !f.tested && s.isJudgedByValue(call):
		return d, false
	case !f.tested && returning < 0 && s.isUsedLater(call):
		return d, false // this path has no use for what the call gave
	case f.repeated && !f.tested:
		d.Cause, d.At = OverwrittenInLoop, call.Pos()
	case overwrite.IsValid() && f.branch == nil && returning >= 0 && call.Targets != nil && call.Signature().Results().Len() > 1 && !call.Targets[0].HasResult():
		return d, false // status, err := sync(ctx); if status != Ready { return status, err }
	case overwrite.IsValid() && f.branch == nil:
		d.Cause, d.At = Overwritten, overwrite
	case f.tested && !s.IsDeferred(call.Instr):
		if d.At = s.returnedIfNil(variable); d.At.IsValid() {
			d.Cause = Inverted
		} else {
			d.Cause = Ignored
		}
	case call.Signature().Results().Len() > 1 && (call.Targets != nil || call.Verb == model.VerbEnsure && returning >= 0) && !s.IsDeferred(call.Instr):
		return d, false // a result beside it may say that there is no error
	case returning >= 0:
		d.Cause, d.At = OneSided, s.Exits[returning].Return.Pos()
	default:
		d.Cause = NeverRead
	}
	return d, true
}

// deletesScratch reports whether call is deferred, and deletes a kind that the function creates.
func (c *checker) deletesScratch(call *plan.Call) bool {
	return call.Verb == model.VerbDelete && c.IsDeferred(call.Instr) && slices.ContainsFunc(c.Reached, func(other *plan.Call) bool {
		return shareKind(other.Effects.Kinds(model.VerbCreate), call.Effects.Kinds(model.VerbDelete))
	})
}

// isDispatched reports whether ret may ask for a requeue that another call, a dynamic one, has given:
//
//	res := state.Handle(ctx, app)
//	if err := r.Status().Update(ctx, app); err != nil { log.Error(err, "cannot save") }
//	return res, nil
func (s dropSearch) isDispatched(ret *ssa.Return) bool {
	return slices.ContainsFunc(s.Exits, func(e *interp.Exit) bool {
		return e.Return == ret && !e.Done && slices.ContainsFunc(e.Outputs, func(a interp.Atom) bool {
			return a.Origin.Is(interp.Received) && a.Origin.Instr != s.origin.Instr && trace.IsDispatch(a.Origin.Instr)
		})
	})
}

// saysMore reports whether e can return true, which may ask for a retry.
func (c *checker) saysMore(e *interp.Exit) bool {
	for i, leaf := range c.Own.Outputs[:c.Own.NumReturned] {
		if leaf.Class == domain.BoolLeaf && e.Outputs[i].May != domain.Zero {
			return true
		}
	}
	return false
}

// saysNotYet reports whether e returns false, in a function that can also return true.
func (c *checker) saysNotYet(e *interp.Exit) bool {
	return !c.saysMore(e) && slices.ContainsFunc(c.Exits, c.saysMore)
}

// isProbe reports whether call gets a kind that a later call creates.
func (c *checker) isProbe(call *plan.Call) bool {
	return slices.ContainsFunc(c.Reached, func(later *plan.Call) bool { return actsOnResult(later, model.VerbCreate, call) })
}

// isInterim reports whether call writes a status that a later call, whose error is kept, writes again.
func (s dropSearch) isInterim(call *plan.Call) bool {
	return s.subject == StatusWrite && slices.ContainsFunc(s.Reached, func(later *plan.Call) bool {
		return later.Pos() > call.Pos() && later.Name == call.Name && errorOf(later) != nil &&
			effect.Overlap(call.Effects.Kinds(model.VerbStatus), later.Effects.Kinds(model.VerbStatus))
	})
}

// isUsedLater reports whether call is a read whose error gets a variable of its own, which some path reads.
func (s dropSearch) isUsedLater(call *plan.Call) bool {
	variable := variableOf(call)
	if s.subject != Read || variable == nil || variable.Block() != call.Instr.Block() {
		return false
	}
	_, read := nextUse(variable, call.Instr)
	return read
}

// returnedIfNil returns the position of "return err" under "if err == nil", if there is one for variable.
func (c *checker) returnedIfNil(variable *ssa.Alloc) token.Pos {
	for _, e := range c.Exits {
		block := e.Return.Block()
		if variable != nil && readVariable(returned(e.Return)) == variable && slices.ContainsFunc(block.Preds, func(pred *ssa.BasicBlock) bool {
			err, failed := nilTest(pred)
			return readVariable(err) == variable && failed != block && pred.Succs[0] == block
		}) {
			return e.Return.Pos()
		}
	}
	return token.NoPos
}

// comesFrom reports whether the error v may be that of call, or wrap it.
func (c *checker) comesFrom(v ssa.Value, call *plan.Call) bool {
	v = trace.Unbox(v)
	if variable := readVariable(v); variable != nil {
		return variable == variableOf(call)
	}
	if made, ok := v.(*ssa.Call); ok && made != call.Instr {
		return slices.ContainsFunc(c.Call(made).Operands, func(operand ssa.Value) bool { return c.comesFrom(operand, call) })
	}
	return v == errorOf(call)
}
