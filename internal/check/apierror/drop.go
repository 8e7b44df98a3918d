package apierror

import (
	"go/token"
	"go/types"
	"slices"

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

// A Drop is an API error that is left behind on a path to success.
type Drop struct {
	From    APICall
	Subject Subject
	Cause   Cause
	At      token.Pos // where the cause shows, if it has a place
	Return  token.Pos // invalid at the end of a function with no results
	// HasError says that the function, or the one that it is a callback in, could have returned the error.
	HasError   bool
	HasVerdict bool // the function returns a bool, or the like, in place of a Result
	Direct     bool // the call is to a client, rather than to a helper
	Cached     bool // it only reads, and from the cache
	Routine    bool // it lists from the cache, which hardly fails, sweeps up in a loop, or tells of progress
	Scratch    bool // it is deferred, and deletes what the function has created
	MayPoll    bool // the return hands on the answer of a dynamic call, which may ask for a requeue
	Creates    bool // it is a client's Create or CreateOrUpdate
	Probes     bool // the call gets a kind that the function creates if it is missing
	Step       bool // the call is to a part of a pass, which an importer implements
	NotAPI     bool // the error comes from anything else
}

// Pos returns where d is reported. A deferred function that overwrites many errors is one fault.
func (d Drop) Pos() token.Pos {
	if d.Cause == OverwrittenInDefer {
		return d.At
	}
	return d.From.Pos
}

// A Subject is the weightiest thing that a call does in the API server.
type Subject uint8

const (
	Read Subject = iota
	StatusWrite
	Deletion
	Write
)

// A fate is what a path has done with an error that is still owed.
type fate struct {
	arm    *ssa.BasicBlock // the branch for the error, while the path is in it
	branch *ssa.If         // the test that led there
	// tested: it is known to be non-nil; sorted: it has failed a test of its kind.
	tested, sorted, logged bool
	// repeated: the call has been made again, so its origin now stands for a later error.
	repeated bool
	wentOn   bool // it has made another call to the API
}

// A dropSearch follows the error of one call past its branch.
type dropSearch struct {
	*checker
	origin  *interp.Origin
	subject Subject
}

// findDrop reports whether it has judged the error of o.
func (c *checker) findDrop(o *obligation.Obligation) bool {
	call := o.Origin.Call
	subject, matters := subjectOf(call)
	if !matters || call.Role == model.ListerRead || call.Role == model.CacheRead || isCarried(call) && (errorOf(call) == nil || call.Targets[0].In == domain.InAccumulator) || dealsWithFailure(call) {
		return true
	}
	if isSent(errorOf(call)) || c.onTick[call.Instr.Block()] {
		return true
	}
	if c.handlesAnotherError(call) {
		return false
	}
	s := dropSearch{c, o.Origin, subject}
	for t := range obligation.Follow(o, s.cross) {
		if e := t.Node.Exit; e != nil && s.succeeds(t.State, e) {
			if drop, ok := s.diagnose(t, e); ok {
				c.faults.Drops = append(c.faults.Drops, drop)
				break
			}
		}
	}
	return true
}

// subjectOf reports false for a call that is only about Events.
func subjectOf(call *plan.Call) (subject Subject, matters bool) {
	if call.IsStep {
		return Write, true
	}
	for _, a := range call.Effects.Accesses {
		switch {
		case model.IsEvent(a.Name):
			continue
		case a.Verb == model.VerbStatus:
			subject = max(subject, StatusWrite)
		case a.Verb == model.VerbDelete:
			subject = max(subject, Deletion)
		case a.Verb.Writes() && !model.IsReview(a.Name):
			subject = Write
		}
		matters = true
	}
	return subject, matters || len(call.Effects.Accesses) == 0
}

func readsOnlyCache(call *plan.Call) bool {
	accesses := call.Effects.Accesses
	return len(accesses) > 0 && !slices.ContainsFunc(accesses, func(a effect.Access) bool { return a.Verb.Writes() || a.From != effect.Cache })
}

// dealsWithFailure reports whether the callee queues the key itself, or turns the error into a bool.
func dealsWithFailure(call *plan.Call) bool {
	return call.Effects.Queue != 0 || slices.ContainsFunc(call.Targets, func(t plan.Target) bool {
		return slices.ContainsFunc(t.Outcomes, func(o summary.Outcome) bool {
			i := slices.IndexFunc(o.Outputs, func(out summary.Output) bool { return out.Has(domain.FromAPI) })
			return i >= 0 && i != t.Err
		})
	})
}

// handlesAnotherError reports whether call is made to record or undo a failure,
// in a function that is given one or in the branch for one. Its own failure is then secondary.
func (c *checker) handlesAnotherError(call *plan.Call) bool {
	if slices.ContainsFunc(c.Func.Params, func(p *ssa.Parameter) bool {
		ptr, _ := p.Type().(*types.Pointer)
		return model.IsError(p.Type()) || ptr != nil && types.IsInterface(ptr.Elem()) && model.IsError(ptr.Elem())
	}) {
		return true
	}
	if c.refusals.around(call.Instr.Block()) != nil {
		return true
	}
	_, failed := c.enclosingFailure(call.Instr.Block())
	return failed != nil
}

func (s dropSearch) cross(f fate, from *interp.Node, e interp.Edge) (fate, bool) {
	if from != nil && from.At == e.To.At && from.Holds(s.origin) && !e.To.Holds(s.origin) {
		return f, false // a join of states has forgotten which call the error is from
	}
	for _, m := range e.Marks {
		goesOn := true
		switch own := m.Origin == s.origin && !f.repeated; {
		case m.Kind == interp.JoinedResults, m.Kind == interp.Hypothetical:
			return f, false
		case m.Kind == interp.Called:
			f, goesOn = s.call(f, s.Call(m.Instr))
		case m.Kind == interp.LeftClosure && f.arm != nil && m.Instr.Parent() == f.arm.Parent():
			f.arm = nil
		case m.Kind == interp.Classified && from != nil && from.At.Block.Parent() != s.Func:
			return f, false // a deferred function has found that the object is gone
		case !own:
		case m.Kind == interp.Cleared, m.Kind == interp.Classified, m.Kind == interp.Kept, m.Kind == interp.Gathered, m.Kind == interp.MadeTerminal:
			return f, false
		case m.Kind == interp.FoundNonNil:
			f.tested = true
		case m.Kind == interp.BranchedOnError:
			if goesOn = m.Value.Traits.Unclassified() && !m.Value.Has(domain.HelperVerdict); f.arm == nil {
				f.arm, f.branch, f.tested = e.To.At.Block, m.Instr.(*ssa.If), true
			}
		case m.Kind == interp.Passed:
			f, goesOn = s.pass(f, s.Call(m.Instr))
		}
		if !goesOn {
			return f, false
		}
	}
	// if err == nil { break }
	if from != nil && f.tested && f.branch == nil && from.At.Block != nil {
		if err, _ := nilTest(from.At.Block); err != nil {
			f.branch = from.At.Block.Instrs[len(from.At.Block.Instrs)-1].(*ssa.If)
		}
	}
	if from != nil && s.checksTarget(from.At.Block) {
		return f, false
	}
	if isOutside(f.arm, e.To) {
		f.arm = nil
	}
	inBranch := f.arm != nil && e.To.Exit == nil && e.To.At.Block.Parent() == f.arm.Parent()
	return f, !inBranch || !s.acts(e.To.At.Block)
}

// call reports false if s makes up for the error.
func (s dropSearch) call(f fate, call *plan.Call) (fate, bool) {
	switch {
	case call == s.origin.Call:
		f.repeated = true
		return f, !isRetry(call.Instr, f.branch)
	case call.Effects.Adds():
		return f, false
	case s.subject == StatusWrite && effect.Overlap(s.origin.Call.Effects.Kinds(model.VerbStatus), call.Effects.Kinds(model.VerbStatus)):
		return f, false // a later write of the status carries this one's changes
	case getsAgain(s.origin.Call, call):
		return f, false
	case call.Role == model.Sleep && trace.IsInLoop(s.origin.Call.Instr.Block()) && trace.IsInLoop(call.Instr.Block()) && (f.sorted || f.tested && s.isReturned()):
		return f, false // a loop tries until it gets what it wants
	case !f.wentOn && (f.logged || errorOf(s.origin.Call) == nil) && failsWithout(call, s.origin.Call):
		return f, false // an error that is bound, but never looked at, is still a slip
	case f.sorted && !f.logged && isOtherWrite(s.origin.Call, call):
		return f, false // if !apierrors.IsAlreadyExists(err) { ... }; return r.Update(ctx, role)
	}
	f.wentOn = f.wentOn || len(call.Effects.Accesses) > 0
	variable := variableOf(s.origin.Call)
	return f, call.Inline != nil || !slices.ContainsFunc(call.Captures, func(c plan.Capture) bool { return c.Cell == variable })
}

// pass reports false if giving the error to call hands it on.
func (s dropSearch) pass(f fate, call *plan.Call) (fate, bool) {
	sig := call.Signature()
	switch role := call.Role; {
	case onlyLogs(call):
		// What is formatted may be kept as text.
		f.logged = true
		return f, f.arm != nil || !s.acts(call.Instr.Block()) || !trace.IsArm(call.Instr.Block()) && sig.Results().Len() == 0
	case role == model.TestReason, role == model.IgnoreReason, role == model.TestIs, role == model.TestAs, role == model.MatchText:
		f.sorted = true
	case role == model.Describe, makesText(call):
		f.logged = true
		return f, s.isOnlyLogged(call.Register())
	case role == model.NewError, role == model.FormatError, role == model.Enclose, role == model.Wrap, role == model.Strip:
	case call.Targets != nil && sig.Recv() == nil && sig.Params().Len() == 1 && sig.Results().Len() == 1:
		f.sorted = true // isGone(err), whose contract says what becomes of it
	default:
		return f, false
	}
	return f, true
}

// isReturned reports whether some path returns the error.
func (s dropSearch) isReturned() bool {
	return slices.ContainsFunc(s.Exits, func(e *interp.Exit) bool { return e.Err.Origin == s.origin })
}

// succeeds reports whether e tells the caller of no failure.
func (s dropSearch) succeeds(f fate, e *interp.Exit) bool {
	return e.Done && e.MaySucceed() &&
		(f.repeated || !slices.ContainsFunc(e.Outputs, func(a interp.Atom) bool { return a.Origin == s.origin }))
}
