package flow

import (
	"go/token"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/domain"
	"github.com/reconcilelint/reconcilelint/internal/effect"
	"github.com/reconcilelint/reconcilelint/internal/model"
	"github.com/reconcilelint/reconcilelint/internal/plan"
	"github.com/reconcilelint/reconcilelint/internal/trace"
)

// A failure says that the path is in the branch for an API error.
type failure struct {
	src    *origin
	traits domain.Traits
	region *ssa.BasicBlock // the branch is what this block dominates
	latest *ssa.BasicBlock // the block after the last test of the error
	// indirect: a helper kept the error to itself, and returned a verdict.
	indirect bool
	// handled: the branch has stored the error, or acted to get past it.
	handled bool
	// recorded: the branch has given the error to an operation that can itself fail,
	// as when it marks the object as failed for good.
	recorded bool
	create   *plan.Call // what it created, taking the error for absence
}

// isFresh reports whether block follows straight on a test of the error,
// so that an error made there can only be about it.
func (f failure) isFresh(block *ssa.BasicBlock) bool {
	return f.src != nil && !f.indirect && f.latest == block
}

// enterBranch notes that the path takes block because of cond.
func (w *walker) enterBranch(p *path, cond atom, block *ssa.BasicBlock) {
	if !cond.Has(domain.FromAPI) || !cond.src.is(failed) || !trace.IsArm(block) {
		return
	}
	if f := &p.failure; f.src == cond.src && trace.Dominates(f.region, block) {
		f.latest = block
		return
	}
	p.failure = failure{src: cond.src, traits: cond.Traits & domain.Provenance, region: block, latest: block, indirect: cond.Has(domain.HelperVerdict)}
}

// sawSuccess notes that an error has turned out nil. Where the function returns
// at once on success and otherwise tries something else, that has now worked.
func (f *failure) sawSuccess() {
	if f.src != nil && trace.FollowsIf(f.region) {
		f.handled = true
	}
}

// leaveBranch ends the branch for an API error, after which the function carries on.
func (w *walker) leaveBranch(p *path) {
	if f := p.failure; f.create != nil {
		probe := apiCall(f.src.site)
		once(w, &w.events.Absences, probe.Pos, Absence{probe, apiCall(f.create)})
	}
	p.failure = failure{}
}

// noteEffects notes what a call in the branch for an API error does about it.
func (w *walker) noteEffects(p *path, s *plan.Call) {
	f := &p.failure
	if f.src == nil || p.unwinding {
		return
	}
	given := slices.ContainsFunc(w.errorOperands(p, s), func(err atom) bool { return err.src == f.src })
	f.recorded = f.recorded || given && s.Role == model.Unknown && s.IsOperation()
	if f.traits.Unclassified() && f.create == nil && !given && effect.Overlap(f.src.site.Effects.Reads, s.Effects.Creates) {
		f.create = s
	}
	if s.Role == model.Read || s.Role == model.Create || s.Effects.Queue&(effect.Add|effect.AddRateLimited) != 0 {
		f.handled = true
	}
}

// returnFailure judges a return from the branch for an API error.
// done says that it asks for no requeue.
func (w *walker) returnFailure(p *path, ret *ssa.Return, outs []atom, done bool) {
	f, s := p.failure, w.Own
	if f.src == nil {
		return
	}
	err := &atom{Value: domain.ZeroValue}
	if s.Err >= 0 {
		err = &outs[s.Err]
	}
	if retries := !done || err.May == domain.Positive && err.src == f.src; retries && f.traits.Unclassified() {
		w.seen.retries[f.region] = append(w.seen.retries[f.region], ret)
	}
	switch {
	case err.May == domain.Positive:
		if err.Has(domain.Terminal) && err.Sentinel() != "" && f.isFresh(ret.Block()) {
			w.noteTerminal(p, atom{Value: domain.Value{Traits: f.traits}, src: f.src}, ret.Pos(), err.Sentinel())
		}
	case f.create != nil:
		w.leaveBranch(p)
	case err.May != domain.Zero || !done || f.handled || !f.traits.Unclassified():
	case slices.ContainsFunc(outs[s.NumReturned:], func(a atom) bool { return a.src == f.src }):
	case s.Err >= 0 && !f.indirect && !w.translates(outs):
		once(w, &w.seen.swallows, ret.Pos(), swallow{ret, f})
	case !s.HasResult():
		// A constant returned here is the helper's verdict on the error.
		for i, leaf := range s.Outputs[:s.NumReturned] {
			if leaf.Class == domain.BoolLeaf && (outs[i].May == domain.Zero || outs[i].May == domain.Positive) {
				outs[i].Traits |= domain.FromAPI
			}
		}
	}
}

// A swallow is a return of success from the branch for an API error.
type swallow struct {
	ret *ssa.Return
	failure
}

// settleSwallows leaves out the branches that retry the same error at another
// return: their author has told the cases apart by something else than its kind.
func (w *walker) settleSwallows() {
	for _, s := range w.seen.swallows {
		if !slices.ContainsFunc(w.seen.retries[s.region], func(ret *ssa.Return) bool { return ret != s.ret }) {
			w.events.Swallows = append(w.events.Swallows, Swallow{s.ret.Pos(), apiCall(s.src.site), w.Func, w.Own.HasResult()})
		}
	}
}

// makeTerminal returns err as an error that is not retried.
func (w *walker) makeTerminal(p *path, err atom, pos token.Pos, by string) atom {
	if !err.Has(domain.Terminal) && err.src.is(failed) {
		w.noteTerminal(p, err, pos, by)
	}
	if p.failure.src == err.src {
		p.failure.handled = true
	}
	err.Traits |= domain.Terminal
	return err
}

func (w *walker) noteTerminal(p *path, err atom, pos token.Pos, by string) {
	switch {
	case !err.Traits.MayPass(), p.failure.src == err.src && p.failure.recorded:
		return
	case err.Is == domain.ReasonLabel+"NotFound" && readsRequest(err.src.site):
		return // if the object comes back, that is an event of its own
	}
	event := MadeTerminal{Pos: pos, By: by, From: apiCall(err.src.site), Classified: err.Has(domain.Classified)}
	if reason, ok := strings.CutPrefix(err.Is, domain.ReasonLabel); ok {
		event.Reason = reason
	}
	once(w, &w.events.Terminals, pos, event)
}

// readsRequest reports whether s fetches the very object that a reconcile.Request names.
func readsRequest(s *plan.Call) bool {
	return s.Role == model.Read && slices.ContainsFunc(s.Args, func(key ssa.Value) bool {
		field, ok := trace.Loaded(key).(*ssa.FieldAddr)
		return ok && model.IsRequest(trace.Pointee(field.X))
	})
}
