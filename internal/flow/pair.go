package flow

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/domain"
	"github.com/reconcilelint/reconcilelint/internal/finding"
	"github.com/reconcilelint/reconcilelint/internal/summary"
	"github.com/reconcilelint/reconcilelint/internal/trace"
)

// notePair looks for a requeue beside an error at ret, and says in o whose pair it is.
func (w *walker) notePair(p *path, ret *ssa.Return, outs []atom, o *summary.Outcome) {
	s := w.Own
	asking := s.Asking(func(i int) domain.Value { return outs[i].Value })
	if asking < 0 || s.Err < 0 || !outs[s.Err].Certain() || p.unwinding && !p.returned.Certain() {
		w.seen.doubtful[ret] = true
	}
	if asking < 0 || s.Err < 0 {
		return
	}
	requeue, final := outs[asking], outs[s.Err]
	from := requeue.src
	switch {
	case !requeue.Has(domain.InRequeue) || final.May == domain.Zero:
		return
	case from.is(passed), o.Outputs[s.Err].Same > 0 && !final.Certain():
		return // a caller puts the two together, if anyone does
	}

	// What counts is the error as it was when the two were put together.
	err, inDefer := final, w.IsDeferred(from.instr)
	if p.unwinding && !inDefer {
		err = p.returned
	}
	// Beside another error than the one that it came with, a requeue makes a
	// new pair, unless the old one is a finding already.
	if err.mate != from && err.May != domain.Zero && (!requeue.Has(domain.ReturnedAsPair) || from.outcome.Pair != summary.CertainPair) {
		requeue.Traits &^= domain.ReturnedAsPair | domain.ErrNotYetNonNil
	}
	pair := Pair{
		PairKey: summary.PairKey{Pos: ret.Pos(), Kind: summary.CertainPair}, Func: w.Func, Return: ret.Pos(),
		Callee: from.callee, Made: from.made[0], Field: s.FieldName(asking),
		Sentinel: err.Sentinel(), Terminal: final.Has(domain.Terminal),
	}
	if from.is(received) {
		pair.Call = from.pos()
	}
	switch {
	case !err.Certain() || final.May != domain.Positive || requeue.Has(domain.ErrNotYetNonNil) || err.Has(domain.AddedInDefer):
		pair.Kind, pair.Deferred = summary.PossiblePair, final.Has(domain.AddedInDefer)
	case err.Has(domain.CannotFailYet) && from.instr.Block() != ret.Block():
		// The branch cannot be taken yet, and the requeue was not written for it.
		pair.Kind = summary.PossiblePair
	case requeue.Has(domain.FromSignatureOnly), from.instr.Block() != ret.Block() && w.guards().separate(from, ret):
		pair.Kind = summary.PossiblePair
	case requeue.Has(domain.MergedInDefer):
		// A merge on exit serves the paths that succeed, and chooses nothing for the others.
		pair.Kind = summary.PossiblePair
	case pair.Sentinel != "" && final.Sentinel() == "":
		pair.Kind, pair.Deferred = summary.PossiblePair, true
	case pair.Sentinel != "":
		pair.Kind = summary.SentinelPair
	}
	if final.Has(domain.AddedInDefer) && o.Outputs[s.Err].Same == 0 {
		o.Outputs[s.Err].Traits |= domain.Unproven // so that no caller takes the pair for a certain one
	}
	o.Pair, o.PairAt, o.PairModule = pair.Kind, finding.PositionOf(w.Fset, ret.Pos()), w.Module

	switch theirs := from.outcome; {
	case requeue.Has(domain.ReturnedAsPair) && theirs.Pair == summary.SentinelPair:
		// It is judged anew at each return, until it reaches controller-runtime.
	case requeue.Has(domain.ReturnedAsPair) && theirs.PairModule == w.Module:
		o.Pair, o.PairAt, o.Pairs = theirs.Pair, theirs.PairAt, theirs.Pairs
		return
	case requeue.Has(domain.ReturnedAsPair):
		pair.Kind, pair.Pos, pair.Place, pair.From = theirs.Pair, from.pos(), Imported, theirs.PairAt
		o.Pair, o.PairAt = theirs.Pair, theirs.PairAt
	case inDefer:
		pair.Pos, pair.Place = from.pos(), InDeferred
	case requeue.Has(domain.PairedByCallee):
		pair.Pos, pair.Place = from.pos(), AtCall
	}
	o.Pairs = []summary.PairKey{pair.PairKey}
	if i, ok := w.seen.pairs[pair.PairKey]; ok {
		first := &w.events.Pairs[i]
		first.Terminal = first.Terminal && pair.Terminal
		if first.Made != pair.Made {
			first.Made.Delay = "" // the message must hold for every path
		}
		return
	}
	w.seen.pairs[pair.PairKey] = len(w.events.Pairs)
	w.seen.pairReturns = append(w.seen.pairReturns, ret)
	w.events.Pairs = append(w.events.Pairs, pair)
}

// settlePairs says which pairs hold on every path through their return.
func (w *walker) settlePairs() {
	hidden := make(map[ssa.Value]bool)
	for i, ret := range w.seen.pairReturns {
		cell := trace.Loaded(ret.Results[w.Own.Result])
		if _, ok := hidden[cell]; !ok {
			alloc, ok := cell.(*ssa.Alloc)
			hidden[cell] = ok && (!alloc.Heap || len(w.Defers) == 0 && w.Tracks(alloc))
		}
		w.events.Pairs[i].Always = !w.seen.doubtful[ret] && hidden[cell]
	}
}

// adoptSwapped lets the callees' pairs whose error is returned beside another requeue share the fate of o's.
func adoptSwapped(o *summary.Outcome, err atom, outs []atom) {
	if o.Pair == summary.NoPair || err.mate == nil {
		return
	}
	for _, requeue := range append([]*origin{err.mate}, err.mate.replaces...) {
		if requeue.is(received) && !requeue.isIn(outs) {
			requeue.kept, o.Pairs = true, slices.Concat(o.Pairs, requeue.outcome.Pairs)
		}
	}
}
