package flow

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/domain"
	"github.com/reconcilelint/reconcilelint/internal/effect"
	"github.com/reconcilelint/reconcilelint/internal/model"
	"github.com/reconcilelint/reconcilelint/internal/plan"
	"github.com/reconcilelint/reconcilelint/internal/trace"
)

// An item is what a path has done since it took a key from a workqueue.
type item struct {
	worker            *worker
	ops               effect.QueueOps
	succeeded, failed bool // it has seen a nil error, a non-nil one

	cap     *retryCap // the test of NumRequeues that it has passed
	capped  bool      // and on which side
	readded bool      // it has queued a key since
}

// A worker is what the paths from one Get do between them.
type worker struct {
	get *plan.Call

	noDone     *token.Pos // the end of a path that does not call Done
	noForget   *token.Pos // the end of a successful path that does not call Forget
	cleanExit  *token.Pos // or of any path that sees no error
	retry      token.Pos  // a call of AddRateLimited
	forgets    bool       // some path calls Forget
	forgetsWon bool       // a successful one does
}

// A retryCap is what the paths from one test of NumRequeues do.
type retryCap struct {
	test    *ssa.BinOp
	limit   string
	retries bool       // below the cap, some path queues the key again
	drops   *token.Pos // at the cap, the end of a path that does not
	keeps   bool       // at the cap, some path does
}

func (it *item) sawError(nonNil bool) {
	if it.worker != nil {
		it.failed, it.succeeded = it.failed || nonNil, it.succeeded || !nonNil
	}
}

// queueGet forks p on whether the queue has shut down or hands out a key.
func (w *walker) queueGet(p *path, s *plan.Call) []*path {
	w.endItem(p, s.Pos(), atom{Value: domain.ZeroValue})
	atoms := unknowns(w.Layout(s.Signature().Results()))
	shutDown := p.clone()
	atoms[len(atoms)-1].Value = domain.PositiveValue
	w.define(shutDown, s.Register(), atoms...)
	atoms[len(atoms)-1].Value = domain.ZeroValue
	w.define(p, s.Register(), atoms...)

	i := slices.IndexFunc(w.seen.workers, func(k *worker) bool { return k.get == s })
	if i < 0 {
		i = len(w.seen.workers)
		w.seen.workers = append(w.seen.workers, &worker{get: s})
	}
	p.item = item{worker: w.seen.workers[i]}
	return []*path{p, shutDown}
}

func (w *walker) noteQueueOps(p *path, s *plan.Call) {
	ops := s.Effects.Queue
	if ops&(effect.Add|effect.AddRateLimited) != 0 {
		p.item.readded = p.item.cap != nil
		w.relay(p, s.Instr)
		if s.Role != model.Unknown {
			p.mark(blocked, nil, s.Instr) // it requeues by hand
		}
	}
	if k := p.item.worker; k != nil {
		p.item.ops |= ops
		if ops&effect.AddRateLimited != 0 && !k.retry.IsValid() {
			k.retry = s.Pos()
		}
	}
}

// compareCount notes on which side of a cap the path is, if "x op y" tests NumRequeues.
func (w *walker) compareCount(p *path, test *ssa.BinOp, op token.Token, x, y atom) {
	diff := 1
	if y.Has(domain.RetryCount) {
		x, y, diff = y, x, -1
	}
	if !x.Has(domain.RetryCount) || y.May == domain.Zero {
		return
	}
	i := slices.IndexFunc(w.seen.caps, func(c *retryCap) bool { return c.test == test })
	if i < 0 {
		i = len(w.seen.caps)
		w.seen.caps = append(w.seen.caps, &retryCap{test: test, limit: y.Is})
	}
	p.item.cap, p.item.readded = w.seen.caps[i], false
	p.item.capped = op == token.EQL || op != token.NEQ && ordered(op, diff)
}

// endItem ends the handling of a key, at a return with the given error or at the next Get.
func (w *walker) endItem(p *path, end token.Pos, err atom) {
	it := p.item
	p.item = item{}
	if c := it.cap; c != nil {
		switch {
		case !it.capped:
			c.retries = c.retries || it.readded
		case it.readded:
			c.keeps = true
		case c.drops == nil:
			c.drops = &end
		}
	}
	k := it.worker
	if k == nil {
		return
	}
	if it.ops&effect.Done == 0 && k.noDone == nil {
		k.noDone = &end
	}
	clean := !it.failed && err.May == domain.Zero
	if clean && k.cleanExit == nil {
		k.cleanExit = &end
	}
	if it.ops&effect.Forget != 0 {
		k.forgets, k.forgetsWon = true, k.forgetsWon || clean && it.succeeded
	} else if clean && it.succeeded && it.ops&(effect.Add|effect.AddRateLimited) == 0 && k.noForget == nil {
		k.noForget = &end
	}
}

func (w *walker) settleWorkers() {
	for _, k := range w.seen.workers {
		if k.noForget == nil && !k.forgets {
			k.noForget = k.cleanExit
		}
		switch {
		case w.keyEscapes(k.get):
		case k.noDone != nil:
			w.events.Leaks = append(w.events.Leaks, Leak{Get: k.get.Pos(), Missing: "Done", End: *k.noDone})
		case k.noForget != nil && k.retry.IsValid() && !k.forgetsWon:
			w.events.Leaks = append(w.events.Leaks, Leak{k.get.Pos(), "Forget", *k.noForget, k.retry})
		}
	}
	for _, c := range w.seen.caps {
		if c.retries && c.drops != nil && !c.keeps {
			w.events.Caps = append(w.events.Caps, Cap{c.test.Pos(), c.limit, *c.drops})
		}
	}
}

// keyEscapes reports whether the key from get goes where Done or Forget may be called unseen.
func (w *walker) keyEscapes(get *plan.Call) bool {
	if get.Register() == nil || get.Result(0) == nil {
		return true
	}
	escapes := false
	trace.Flow(get.Register(), func(use ssa.Instruction, key ssa.Value) {
		switch use := use.(type) {
		case *ssa.Store:
			slice := trace.Fills(use)
			escapes = escapes || slice == nil || !trace.IsVarargs(slice) || isAppended(slice)
		case *ssa.Send, *ssa.Select, *ssa.Return:
			escapes = true
		case *ssa.MapUpdate:
			escapes = escapes || use.Value == key
		case *ssa.Go:
			escapes = escapes || w.mayRelease(use, get) || len(trace.Callees(&use.Call)) == 0
		case ssa.CallInstruction:
			escapes = escapes || w.mayRelease(use, get)
		}
	})
	return escapes
}

// mayRelease reports whether call may release the key in a way that the paths do not show.
func (w *walker) mayRelease(call ssa.CallInstruction, get *plan.Call) bool {
	if !w.Includes(call.Parent()) { // in a goroutine or callback
		return w.Effects.Call(call).Queue&(effect.Done|effect.Forget) != 0
	}
	s := w.Call(call)
	if s.Role != model.Unknown || len(trace.Callees(s.CallCommon)) > 0 || len(get.Operands) == 0 {
		return false
	}
	// An unknown function is a handler, unless it is also given the queue or the handler's error.
	return slices.ContainsFunc(s.Args, func(arg ssa.Value) bool {
		return types.Identical(arg.Type(), get.Operands[0].Type()) || w.Layout(arg.Type()).IsError()
	})
}

func isAppended(varargs *ssa.Slice) bool {
	call, ok := (*varargs.Referrers())[0].(*ssa.Call)
	return ok && trace.IsBuiltin(&call.Call, "append")
}
