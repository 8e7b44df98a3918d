package requeue

import (
	"go/token"
	"slices"
	"sync"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/domain"
	"github.com/reconcilelint/reconcilelint/internal/effect"
	"github.com/reconcilelint/reconcilelint/internal/finding"
	"github.com/reconcilelint/reconcilelint/internal/interp"
	"github.com/reconcilelint/reconcilelint/internal/summary"
	"github.com/reconcilelint/reconcilelint/internal/trace"
)

// A Pair is a place that puts a requeue beside an error.
type Pair struct {
	summary.PairKey
	Func     *ssa.Function
	Place    PairPlace
	Callee   string    // what the requeue came from; empty if the function made it
	Call     token.Pos // and where
	Made     summary.Source
	Field    string
	From     finding.Position // for an Imported pair, where the other module makes it
	Return   token.Pos        // where the two leave the function
	Sentinel string
	Terminal bool
	Deferred bool // a deferred call adds the error
	// Always says that the error is certain on every path through Return,
	// and that nothing in the function sees the Result afterwards.
	Always bool
	Waits  []effect.Wait // of all the requeues that stand here
}

// A PairPlace says what stands at the position of a [Pair].
type PairPlace uint8

const (
	AtReturn   PairPlace = iota
	AtCall               // a helper is handed the error and adds its own requeue
	InDeferred           // a deferred call sets the requeue
	Imported             // a call brings in the pair of another module
)

// findPairs looks for a requeue beside an error at each exit.
func (c *checker) findPairs(outcomes []summary.Outcome) {
	// What a carrier holds becomes a pair only where it is converted.
	if !c.Own.HasResult() || c.Own.Err < 0 || c.Own.In != domain.Bare {
		return
	}
	doubtful := make(map[*ssa.Return]bool) // some path returns no certain pair here
	for _, e := range c.Exits {
		if c.asking(e) < 0 || !e.Err.Certain() || !e.ErrAtReturn.Certain() {
			doubtful[e.Return] = true
		}
	}
	isPrivate := sync.OnceValue(c.resultIsPrivate)
	index := make(map[summary.PairKey]int)
	for i, e := range c.Exits {
		pair, own := c.pairAt(e, &outcomes[i])
		c.adoptSwapped(e, &outcomes[i])
		if !own {
			continue
		}
		if i, ok := index[pair.PairKey]; ok {
			first := &c.faults.Pairs[i]
			first.Terminal = first.Terminal && pair.Terminal
			first.Waits = appendWaits(first.Waits, e.Outputs[c.asking(e)].Origin)
			if first.Made != pair.Made {
				first.Made.Delay = "" // the message must hold for every path
			}
			continue
		}
		pair.Always = !doubtful[e.Return] && isPrivate()
		index[pair.PairKey] = len(c.faults.Pairs)
		c.faults.Pairs = append(c.faults.Pairs, pair)
	}
}

func (c *checker) asking(e *interp.Exit) int {
	return c.Own.Asking(func(i int) domain.Value { return e.Outputs[i].Value })
}

// resultIsPrivate reports whether nothing can see the function's Result once a return has set it.
func (c *checker) resultIsPrivate() bool {
	cell, ok := trace.Loaded(c.Exits[0].Return.Results[c.Own.Result]).(*ssa.Alloc)
	return ok && (!cell.Heap || len(c.Defers) == 0 && c.Tracks(cell))
}

// pairAt notes in o the pair that leaves at e, if any.
// It returns the pair if it is this function's to report.
func (c *checker) pairAt(e *interp.Exit, o *summary.Outcome) (Pair, bool) {
	asking := c.asking(e)
	if asking < 0 {
		return Pair{}, false
	}
	requeue, errOut := e.Outputs[asking], &o.Outputs[c.Own.Err]
	from := requeue.Origin
	switch {
	case !requeue.Has(domain.InRequeue) || e.Err.May == domain.Zero:
		return Pair{}, false
	case from.Is(interp.Input), errOut.Same > 0 && !e.Err.Certain():
		return Pair{}, false // a caller puts the two together, if anyone does
	}

	// What counts is the error as it was when the two were put together.
	err, inDefer := e.ErrAtReturn, c.IsDeferred(from.Instr)
	if inDefer {
		err = e.Err
	}
	// Beside another error than the one that it came with, a requeue makes a
	// new pair, unless the old one is a finding already.
	if err.Beside != from && err.May != domain.Zero && (!requeue.Has(domain.ReturnedAsPair) || from.Outcome.Pair != summary.CertainPair) {
		requeue.Traits &^= domain.ReturnedAsPair | domain.ErrNotYetNonNil
	}
	pair := Pair{
		Func: c.Func, Return: e.Return.Pos(), Callee: from.Target.Name, Made: from.Made[0],
		Field: c.Own.FieldName(asking), Sentinel: err.Sentinel(), Terminal: e.Err.Has(domain.Terminal),
		Waits: appendWaits(nil, from),
	}
	pair.Pos = e.Return.Pos()
	pair.Kind, pair.Deferred = c.certainty(e, requeue, err)
	if from.Is(interp.Received) {
		pair.Call = from.Pos()
	}
	if e.Err.Has(domain.AddedInDefer) && errOut.Same == 0 {
		errOut.Traits |= domain.Unproven // so that no caller takes the pair for a certain one
	}
	o.Pair, o.PairAt, o.PairModule = pair.Kind, finding.PositionOf(c.Fset, pair.Pos), c.Module

	switch theirs, passedOn := from.Outcome, requeue.Has(domain.ReturnedAsPair); {
	case passedOn && theirs.Pair == summary.SentinelPair:
		// return step() // which returns Result{Requeue: true}, ErrNextLoop
		// It is judged anew at each return, until it reaches controller-runtime.
	case passedOn && theirs.PairModule == c.Module:
		// return helper()
		o.Pair, o.PairAt, o.Pairs = theirs.Pair, theirs.PairAt, theirs.Pairs
		return Pair{}, false
	case passedOn:
		// return library.Ensure()
		pair.Kind, pair.Pos, pair.Place, pair.From = theirs.Pair, from.Pos(), Imported, theirs.PairAt
		o.Pair, o.PairAt = theirs.Pair, theirs.PairAt
	case inDefer:
		// defer func() { res.Requeue = true }()
		pair.Pos, pair.Place = from.Pos(), InDeferred
	case requeue.Has(domain.PairedByCallee):
		// return requeueWith(err)
		pair.Pos, pair.Place = from.Pos(), AtCall
	}
	o.Pairs = []summary.PairKey{pair.PairKey}
	return pair, true
}

// certainty says how sure it is that requeue was put beside a non-nil err on purpose,
// and whether the doubt comes from a deferred call.
func (c *checker) certainty(e *interp.Exit, requeue, err interp.Atom) (kind summary.PairKind, deferred bool) {
	switch {
	case !err.Certain() || e.Err.May != domain.Positive || requeue.Has(domain.ErrNotYetNonNil) || err.Has(domain.AddedInDefer):
		// return Result{Requeue: true}, r.Update(ctx, app)
		return summary.PossiblePair, e.Err.Has(domain.AddedInDefer)
	case err.Has(domain.CannotFailYet) && requeue.Origin.Instr.Block() != e.Return.Block():
		// if err := neverFails(); err != nil { return res, err }
		return summary.PossiblePair, false
	case requeue.Has(domain.FromSignatureOnly):
		// return r.onError(err)
		return summary.PossiblePair, false
	case requeue.Has(domain.MergedInDefer):
		// defer func() { res = lowest(res, r.status()) }()
		// It serves the paths that succeed, and chooses nothing for the others.
		return summary.PossiblePair, false
	case err.Sentinel() != "" && e.Err.Sentinel() == "":
		// defer func() { err = r.patch() }()
		// return Result{Requeue: true}, ErrNextLoop
		return summary.PossiblePair, true
	case err.Sentinel() != "":
		// return Result{Requeue: true}, ErrNextLoop
		return summary.SentinelPair, false
	}
	return summary.CertainPair, false
}

// adoptSwapped deals with a callee's pair whose error goes on beside another requeue:
//
//	_, err := f()
//	return other, err
//
// The callee's pair is then ignored only if the new one is.
func (c *checker) adoptSwapped(e *interp.Exit, o *summary.Outcome) {
	if o.Pair == summary.NoPair || e.Err.Beside == nil {
		return
	}
	for _, old := range append([]*interp.Origin{e.Err.Beside}, e.Err.Beside.Replaces...) {
		returned := slices.ContainsFunc(e.Outputs, func(a interp.Atom) bool { return a.Origin == old && a.Asks() })
		if old.Is(interp.Received) && !returned {
			c.adopted[old], o.Pairs = true, slices.Concat(o.Pairs, old.Outcome.Pairs)
		}
	}
}
