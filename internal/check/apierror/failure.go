package apierror

import (
	"cmp"
	"go/token"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/check/obligation"
	"github.com/reconcilelint/reconcilelint/internal/domain"
	"github.com/reconcilelint/reconcilelint/internal/effect"
	"github.com/reconcilelint/reconcilelint/internal/interp"
	"github.com/reconcilelint/reconcilelint/internal/model"
	"github.com/reconcilelint/reconcilelint/internal/plan"
	"github.com/reconcilelint/reconcilelint/internal/summary"
	"github.com/reconcilelint/reconcilelint/internal/trace"
)

// A failure follows the error of one call.
type failure struct {
	*checker
	origin *interp.Origin

	swallows []swallow
	retries  []branchReturn
}

// A branchReturn is a return from one branch for the error.
type branchReturn struct {
	arm *ssa.BasicBlock
	ret *ssa.Return
}

type swallow struct {
	branchReturn
	Swallow
}

// A branch is what a path has done since a test showed that the call failed.
// It is zero before that, and again once the function carries on past the branch.
type branch struct {
	arm    *ssa.BasicBlock // the branch is what this block dominates
	latest *ssa.BasicBlock // the block after the last test of the error
	inner  *ssa.BasicBlock // the arm for another error that the path is in
	traits domain.Traits
	// handled: it has stored the error, or acted to get past it.
	handled bool
	// recorded: it has given the error to an operation that can itself fail,
	// as when it marks the object as failed for good.
	recorded bool
	logged   bool
	acted    bool       // it has done more than log
	deleted  bool       // it has made sure of absence
	create   *plan.Call // what it created, taking the error for absence
}

func (f *failure) follow(o *obligation.Obligation) {
	for t := range obligation.Follow(o, f.cross) {
		if t.Node.Exit != nil && t.State.arm != nil {
			f.leave(t.State, t.Node.Exit)
		}
	}
	// A branch that retries at another return tells the cases apart by something else than the kind.
	for _, s := range f.swallows {
		if !slices.ContainsFunc(f.retries, func(r branchReturn) bool { return r.arm == s.arm && r.ret != s.ret }) {
			f.faults.Swallows = append(f.faults.Swallows, s.Swallow)
		}
	}
}

func (f *failure) cross(b branch, from *interp.Node, e interp.Edge) (branch, bool) {
	if from != nil && b.arm == nil && !from.Holds(f.origin) {
		return b, false
	}
	var given ssa.Instruction // the last call that was given the error
	for _, m := range e.Marks {
		switch own := m.Origin == f.origin; {
		case m.Kind == interp.BranchedOnError && own:
			b = b.enter(e.To.At.Block, m.Value.Traits)
		case m.Kind == interp.MadeTerminal && own:
			s := f.Call(m.Instr)
			if retried := s.Framework != nil && s.Framework.RetriesConflict && m.Value.Is == domain.ReasonLabel+"Conflict"; !retried && !f.onlyComparedWith(s) {
				f.noteTerminal(b, m.Value, s.Pos(), s.Name)
				b.handled = b.arm != nil
			}
		case b.arm == nil:
		case m.Kind == interp.BranchedOnError:
			// if apierrors.IsNotFound(r.Update(ctx, app)) { return Result{}, nil }
			// Another error of a known kind may make this one moot.
			b.inner, b.handled = cmp.Or(b.inner, e.To.At.Block), b.handled || m.Value.Has(domain.Classified)
		case m.Kind == interp.Classified && own:
			b.traits |= m.Value.Traits
		case m.Kind == interp.Classified:
			b.handled = true // likewise, in a helper
		case m.Kind == interp.Kept && own:
			// r.lastErr = err
			b.handled = true
		case m.Kind == interp.Signalled:
			// events <- event.GenericEvent{Object: app}
			_, sends := m.Instr.(*ssa.Send)
			b.handled = b.handled || sends
		case m.Kind == interp.Passed && own:
			given = m.Instr
		case m.Kind == interp.Called && !f.IsDeferred(m.Instr):
			b = f.call(b, f.Call(m.Instr), given == m.Instr)
		case m.Kind == interp.LeftClosure && m.Instr.Parent() == b.arm.Parent():
			b = f.carryOn(b)
		}
	}
	b.acted = b.acted || b.arm != nil && !isOutside(b.arm, e.To) && e.To.Exit == nil && e.To.At.Block.Parent() == b.arm.Parent() && f.acts(e.To.At.Block)
	if isOutside(b.inner, e.To) {
		b.inner = nil
	}
	if isOutside(b.arm, e.To) {
		b = f.carryOn(b)
	}
	return b, true
}

// isOutside reports whether n lies in the function of arm, but not under it.
func isOutside(arm *ssa.BasicBlock, n *interp.Node) bool {
	return arm != nil && n.Exit == nil && n.At.Block.Parent() == arm.Parent() && !arm.Dominates(n.At.Block)
}

// enter returns b as it is in an arm that a test of the error leads to.
func (b branch) enter(arm *ssa.BasicBlock, traits domain.Traits) branch {
	if b.arm == nil || !trace.Dominates(b.arm, arm) {
		b = branch{arm: arm, traits: traits}
	}
	b.latest = arm
	return b
}

// call notes what a call in the branch does about the error.
func (f *failure) call(b branch, s *plan.Call, given bool) branch {
	b.deleted = b.deleted || s.Verb == model.VerbDelete
	b.logged = b.logged || given && onlyLogs(s)
	b.recorded = b.recorded || given && s.Role == model.Unknown && s.IsOperation()
	if b.traits.Unclassified() && b.create == nil && b.inner == nil && !given && !b.deleted && effect.Overlap(f.origin.Call.Effects.Kinds(model.VerbGet), s.Effects.Kinds(model.VerbCreate)) {
		b.create = s
	}
	if s.Role == model.Read || s.Role == model.ListerRead || s.Role == model.CacheRead || s.Role == model.Create || s.Effects.Adds() || s.Effects.Triggers {
		b.handled = true
	}
	// if ctx.Err() != nil { return nil }
	b.handled = b.handled || model.TestsCancellation(trace.Named(s.CallCommon))
	// if err := first(ctx); err == nil { return nil }
	// if err := second(ctx); err != nil { return err }
	if trace.FollowsIf(b.arm) && (s.IsOperation() || len(s.Effects.Accesses) > 0) {
		b.handled = true
	}
	return b
}

// carryOn ends a branch after which the function goes on as if nothing had failed.
func (f *failure) carryOn(b branch) branch {
	if b.create != nil {
		f.faults.Absences = append(f.faults.Absences, Absence{f.apiCall(f.origin.Call, false), f.apiCall(b.create, false)})
	}
	return branch{}
}

// leave judges a return from the branch.
func (f *failure) leave(b branch, e *interp.Exit) {
	s, here := f.Own, branchReturn{b.arm, e.Return}
	returnsIt := e.Err.May == domain.Positive && e.Err.Origin == f.origin && !e.Err.Has(domain.Succeeds)
	if b.traits.Unclassified() && (returnsIt || !e.Done && b.inner == nil) {
		f.retries = append(f.retries, here)
		if !e.Done && f.isAskedByHelper(b.arm, e) {
			f.retries = append(f.retries, branchReturn{arm: b.arm}) // the helper tells the cases apart
		}
	}
	if b.traits&domain.Classified != 0 && e.Done && e.Err.May == domain.Zero {
		f.noteMoot(e)
	}
	fromHelper := b.traits&domain.HelperVerdict != 0
	switch {
	case e.Err.Has(domain.Succeeds):
		// if err != nil { return reconciler.NewEvent(corev1.EventTypeWarning, "Failed", "%w", err) }
		if b.traits.Unclassified() && !b.handled && !fromHelper && f.Framework() != nil {
			f.swallows = append(f.swallows, swallow{here, Swallow{Return: e.Return.Pos(), From: f.apiCall(f.origin.Call, false), Func: f.Func, Event: true}})
		}
	case e.Err.May == domain.Positive:
		// if err != nil { return ackerr.Terminal }
		if e.Err.Has(domain.Terminal) && e.Err.Sentinel() != "" && !fromHelper && f.honours(e.Err) && b.latest == e.Return.Block() {
			f.noteTerminal(b, domain.Value{Traits: b.traits}, e.Return.Pos(), e.Err.Sentinel())
		}
	case b.create != nil:
		// if err != nil { return r.Create(ctx, secret) }
		f.carryOn(b)
	case e.Err.May != domain.Zero || !e.Done || b.handled || !b.traits.Unclassified():
	case f.handsBack(e):
		// if err != nil { *out = err; return }
	case (s.Err >= 0 || s.HasCarrier()) && !fromHelper && (!obligation.Translates(f.Graph, e) || returnsOnlyNil(e.Return) && !b.acted || !s.HasResult() && f.Framework() != nil):
		// if err != nil { return Result{}, nil }
		found := Swallow{Return: e.Return.Pos(), From: f.apiCall(f.origin.Call, false), Func: f.Func, Decides: s.HasResult(), Quiet: !b.acted, Logged: b.logged}
		found.Carried = s.CarriesError() || s.Err < 0
		found.Subject, _ = subjectOf(f.origin.Call)
		found.Cached, found.Slip = readsOnlyCache(f.origin.Call), e.ErrAtReturn.May == domain.Zero && namesAnother(e.Return, f.origin.Call)
		found.OwnKey = f.origin.Call.Role == model.Read && f.origin.Call.PassesOwnKey()
		found.Changes = slices.ContainsFunc(f.Effects.Callee(trace.CalleeOf(f.Func)).Accesses, func(a effect.Access) bool {
			return a.Verb.Writes() && a.Name == found.From.Wait.Listed
		})
		if e.ErrAtReturn.May != domain.Zero {
			found.Defer = f.deferredWrite(e.Return)
		}
		f.swallows = append(f.swallows, swallow{here, found})
	case !s.HasResult():
		// if err != nil { return false }
		for i, leaf := range s.Outputs[:s.NumReturned] {
			if out := &f.outcomes[e.Index].Outputs[i]; leaf.Class == domain.BoolLeaf && (out.May == domain.Zero || out.May == domain.Positive) {
				out.Traits |= domain.FromAPI
			}
		}
	}
}

// noteMoot tells callers that e has dealt with the error that they give, since another of a known kind takes its place:
//
//	func fail(app *App, err error) error {
//		if statusErr := r.Status().Update(ctx, app); statusErr != nil { return client.IgnoreNotFound(statusErr) }
func (f *failure) noteMoot(e *interp.Exit) {
	o := &f.outcomes[e.Index]
	for i, leaf := range f.Own.Inputs {
		if leaf.Class != domain.ErrorLeaf || leaf.In != domain.Bare {
			continue
		}
		o.Given = slices.Clone(o.Given)
		at, found := slices.BinarySearchFunc(o.Given, i, func(g summary.Assumption, i int) int { return cmp.Compare(g.Input, i) })
		if !found {
			o.Given = slices.Insert(o.Given, at, summary.Assumption{Input: i, Value: leaf.Unknown()})
		}
		o.Given[at].Traits |= domain.Classified
	}
}

// honours reports whether the terminal sentinel err may end the retries.
// Only ACK has fragile ones, and controller-runtime knows nothing of them.
func (f *failure) honours(err interp.Atom) bool {
	return !err.Has(domain.Fragile) || f.Framework() != model.ControllerRuntime
}

// handsBack reports whether the error leaves at e in another place than the last result.
func (f *failure) handsBack(e *interp.Exit) bool {
	for i, a := range e.Outputs {
		if a.Origin == f.origin && (i >= f.Own.NumReturned || f.Own.Outputs[i].Class == domain.ErrorLeaf && a.May != domain.Zero) {
			return true
		}
	}
	return false
}

// isAskedByHelper reports whether a call in arm, or a deferred one, has made the requeue of e.
func (f *failure) isAskedByHelper(arm *ssa.BasicBlock, e *interp.Exit) bool {
	return slices.ContainsFunc(e.Outputs, func(a interp.Atom) bool {
		return a.Origin.Is(interp.Received) && (trace.Dominates(arm, a.Origin.Instr.Block()) || f.IsDeferred(a.Origin.Instr))
	})
}

func (f *failure) noteTerminal(b branch, err domain.Value, pos token.Pos, by string) {
	switch {
	case !err.Traits.MayPass(), b.recorded:
		return
	case err.Is == domain.ReasonLabel+"NotFound" && err.Has(domain.OfOwnKey):
		return // if the object comes back, that is an event of its own
	}
	made := MadeTerminal{Pos: pos, By: by, From: f.apiCall(f.origin.Call, err.Is == domain.ReasonLabel+"NotFound"), Classified: err.Has(domain.Classified)}
	if reason, ok := strings.CutPrefix(err.Is, domain.ReasonLabel); ok {
		made.Reason = reason
	}
	f.faults.Terminals = append(f.faults.Terminals, made)
}

// onlyComparedWith reports whether the error that s makes serves only as a pattern:
//
//	errors.Is(err, reconcile.TerminalError(nil))
func (f *failure) onlyComparedWith(s *plan.Call) bool {
	if s.Register() == nil {
		return false
	}
	only := true
	trace.Flow(s.Register(), func(use ssa.Instruction, as ssa.Value) {
		test := f.Call(use)
		only = only && test != nil && test.Role == model.TestIs && test.Args[1] == as
	})
	return only
}
