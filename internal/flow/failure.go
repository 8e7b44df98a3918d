package flow

import (
	"go/token"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/effect"
	"github.com/reconcilelint/reconcilelint/internal/model"
)

// A failure says that the path is in the branch for an API error.
type failure struct {
	src    *origin
	traits Traits
	region *ssa.BasicBlock // the branch is what this block dominates
	latest *ssa.BasicBlock // the block after the last test of the error
	// indirect: a helper kept the error to itself, and returned a verdict.
	indirect bool
	// handled: the branch has stored the error, or acted to get past it.
	handled bool
	create  *site // what it created, taking the error for absence
}

// isFresh reports whether block follows straight on a test of the error,
// so that an error made there can only be about it.
func (f failure) isFresh(block *ssa.BasicBlock) bool {
	return f.src != nil && !f.indirect && f.latest == block
}

// isBranch reports whether block runs only because of the condition before it,
// rather than being where two arms meet again.
func isBranch(block *ssa.BasicBlock) bool {
	switch block.Comment {
	case "if.then", "if.else", "switch.body", "cond.true", "cond.false": // the target of && or ||
		return true
	}
	return len(block.Preds) == 1
}

// enterBranch notes that the path takes block because of cond.
func (w *walker) enterBranch(p *path, cond atom, block *ssa.BasicBlock) {
	if !cond.has(FromAPI) || !cond.src.is(failed) || !isBranch(block) {
		return
	}
	if f := &p.failure; f.src == cond.src && f.region.Parent() == block.Parent() && f.region.Dominates(block) {
		f.latest = block
		return
	}
	p.failure = failure{src: cond.src, traits: cond.Traits & provenance, region: block, latest: block, indirect: cond.has(indirect)}
}

// leaveBranch ends the branch for an API error, after which the function carries on.
func (w *walker) leaveBranch(p *path) {
	if f := p.failure; f.create != nil {
		probe := f.src.site.apiCall()
		once(w, &w.events.Absences, probe.Pos, Absence{probe, f.create.apiCall()})
	}
	p.failure = failure{}
}

// noteEffects notes what a call in the branch for an API error does about it.
func (w *walker) noteEffects(p *path, s *site) {
	f := &p.failure
	if f.src == nil || p.unwinding {
		return
	}
	if f.traits.unclassified() && f.create == nil && !f.handled && effect.Overlap(f.src.site.effects.Reads, s.effects.Creates) {
		f.create = s
	}
	if s.Role == model.Read || s.Role == model.Create || s.effects.Queue&(effect.Add|effect.AddRateLimited) != 0 {
		f.handled = true
	}
}

// returnFailure judges a return from the branch for an API error.
// done says that it asks for no requeue.
func (w *walker) returnFailure(p *path, ret *ssa.Return, outs []atom, done bool) {
	f, s := p.failure, w.own
	if f.src == nil {
		return
	}
	err := &atom{Value: zero}
	if s.err >= 0 {
		err = &outs[s.err]
	}
	switch {
	case err.May == Positive:
		if err.has(Terminal) && err.Sentinel() != "" && f.isFresh(ret.Block()) {
			w.noteTerminal(atom{Value: Value{Traits: f.traits}, src: f.src}, ret.Pos(), err.Sentinel())
		}
	case f.create != nil:
		w.leaveBranch(p)
	case err.May != Zero || !done || f.handled || !f.traits.unclassified():
	case s.hasResult() && s.err >= 0 && !f.indirect && !w.translates(outs):
		once(w, &w.events.Swallows, ret.Pos(), Swallow{ret.Pos(), f.src.site.apiCall()})
	case !s.hasResult():
		// A constant returned here is the helper's verdict on the error.
		for i, leaf := range s.outputs[:s.nResult] {
			if leaf.class == boolLeaf && (outs[i].May == Zero || outs[i].May == Positive) {
				outs[i].Traits |= FromAPI
			}
		}
	}
}

// makeTerminal returns err as an error that is not retried.
func (w *walker) makeTerminal(p *path, err atom, pos token.Pos, by string) atom {
	if !err.has(Terminal) && err.src.is(failed) {
		w.noteTerminal(err, pos, by)
	}
	if p.failure.src == err.src {
		p.failure.handled = true
	}
	err.Traits |= Terminal
	return err
}

func (w *walker) noteTerminal(err atom, pos token.Pos, by string) {
	if !err.Traits.mayPass() {
		return
	}
	event := MadeTerminal{Pos: pos, By: by, From: err.src.site.apiCall(), Classified: err.has(Classified)}
	if reason, ok := strings.CutPrefix(err.Is, reasonLabel); ok {
		event.Reason = reason
	}
	once(w, &w.events.Terminals, pos, event)
}
