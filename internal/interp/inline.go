package interp

import (
	"math/bits"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/domain"
	"github.com/reconcilelint/reconcilelint/internal/plan"
	"github.com/reconcilelint/reconcilelint/internal/trace"
)

// A frame is a running inline closure.
type frame struct {
	call     *plan.Call
	resume   Point // the step that started it
	deferred bool
}

// nextDeferred takes the deferred call that the current function must run next, if any.
func (w *walker) nextDeferred(p *state) *plan.Call {
	for rest := p.pending; rest != 0; {
		i := bits.Len64(rest) - 1
		rest &^= 1 << i
		owner := w.Defers[i].Instr.Parent()
		for trace.IsLoopBody(owner) {
			owner = owner.Parent()
		}
		if owner == w.at.Block.Parent() {
			if owner == w.Func && !p.unwinding {
				p.unwinding, p.returned = true, w.errorSoFar(p)
			}
			p.pending &^= 1 << i
			return w.Defers[i]
		}
	}
	return nil
}

// startCall runs s, in a frame of its own if it is inline, and then goes on at next.
func (w *walker) startCall(p *state, s *plan.Call, next Point) {
	if s.Inline == nil {
		for _, p := range w.call(p, s) {
			w.link(p, next)
		}
		return
	}
	if trace.IsLoopBody(s.Inline) {
		w.link(p.clone(), next) // the iterator may stop at any turn
	} else {
		for i, param := range s.Inline.Params {
			w.define(p, param, w.read(p, s.Args[i])...)
		}
	}
	key := frame{call: s, resume: w.at}
	if w.frames[key] == nil {
		w.frames[key] = &frame{s, w.at, next == w.at}
	}
	w.link(p, Point{w.frames[key], s.Inline.Blocks[0], 0})
}

// leave returns from an inline closure or from the function itself.
func (w *walker) leave(p *state, ret *ssa.Return) {
	f := w.at.frame
	if f == nil {
		w.exit(p, ret)
		return
	}
	p.cause = cause{}
	p.mark(LeftClosure, nil, ret)
	var results []Atom
	for _, v := range ret.Results {
		results = append(results, w.read(p, v)...)
	}
	switch {
	case f.deferred, trace.IsLoopBody(f.call.Inline) && results[0].May == domain.Positive:
		w.link(p, f.resume)
	case trace.IsLoopBody(f.call.Inline):
		w.link(p, f.resume.next())
	default:
		w.define(p, f.call.Register(), results...)
		w.link(p, f.resume.next())
	}
}
