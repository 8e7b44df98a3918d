package flow

import (
	"math/bits"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/domain"
	"github.com/reconcilelint/reconcilelint/internal/trace"
)

// A frame is a running inline closure.
type frame struct {
	site     *site
	resume   point // the step that started it
	deferred bool
}

// nextDeferred takes the deferred call that the current function must run next, if any.
func (w *walker) nextDeferred(p *path) *site {
	for rest := p.pending; rest != 0; {
		i := bits.Len64(rest) - 1
		rest &^= 1 << i
		owner := w.defers[i].instr.Parent()
		for trace.IsLoopBody(owner) {
			owner = owner.Parent()
		}
		if owner == w.at.block.Parent() {
			if owner == w.fn && !p.unwinding {
				p.unwinding, p.returned = true, w.errorSoFar(p)
			}
			p.pending &^= 1 << i
			return w.defers[i]
		}
	}
	return nil
}

// startCall runs s, in a frame of its own if it is inline, and then goes on at next.
func (w *walker) startCall(p *path, s *site, next point) {
	if s.inline == nil {
		for _, p := range w.call(p, s) {
			w.link(p, next)
		}
		return
	}
	if trace.IsLoopBody(s.inline) {
		w.link(p.clone(), next) // the iterator may stop at any turn
	} else {
		for i, param := range s.inline.Params {
			w.define(p, param, w.read(p, s.Args[i])...)
		}
	}
	key := frame{site: s, resume: w.at}
	if w.frames[key] == nil {
		w.frames[key] = &frame{s, w.at, next == w.at}
	}
	w.link(p, point{w.frames[key], s.inline.Blocks[0], 0})
}

// leave returns from an inline closure or from the function itself.
func (w *walker) leave(p *path, ret *ssa.Return) {
	f := w.at.frame
	if f == nil {
		w.exit(p, ret)
		return
	}
	if region := p.failure.region; region != nil && region.Parent() == ret.Parent() {
		w.leaveBranch(p)
	}
	var results []atom
	for _, v := range ret.Results {
		results = append(results, w.read(p, v)...)
	}
	switch {
	case f.deferred, trace.IsLoopBody(f.site.inline) && results[0].May == domain.Positive:
		w.link(p, f.resume)
	case trace.IsLoopBody(f.site.inline):
		w.link(p, f.resume.next())
	default:
		w.define(p, f.site.value(), results...)
		w.link(p, f.resume.next())
	}
}
