package flow

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/trace"
)

// An exit is a way out of the function, as the requeues that reach it see it.
type exit struct {
	ret *ssa.Return
	// empty: it returns no requeue, and an error that is nil or untested.
	empty, untested bool
	// translates: it returns something else that can stand for a requeue.
	translates bool
}

// exit ends p at a return of the function itself.
func (w *walker) exit(p *path, ret *ssa.Return) {
	s := w.own
	outs := w.outputs(p, ret)
	for i, a := range outs {
		if a.has(dormant) && a.May != Positive {
			outs[i] = atom{Value: zero}
		}
		if a.has(carries) && a.May&Positive != 0 && s.outputs[i].class != pointerLeaf && !a.src.is(passed) {
			w.release(p, a.src)
		}
	}
	err := atom{Value: zero}
	if s.err >= 0 {
		err = outs[s.err]
	}
	done := true
	for i, leaf := range s.outputs {
		done = done && (!leaf.isField() || outs[i].May&Positive == 0 || i >= s.nResult && outs[i].src.is(passed))
	}
	if done && err.mate != nil {
		p.mark(mateReturned, err.mate, ret)
	}
	w.returnFailure(p, ret, outs, done)
	w.endItem(p, ret.Pos(), err)

	o := w.outcome(p, ret, outs)
	w.notePair(p, ret, outs, &o)
	o.adoptSwapped(err, outs)
	w.outcomes.add(o)

	way := exit{
		ret:        ret,
		empty:      done && (err.May == Zero || err.May != Positive && err.has(Fallible)),
		untested:   err.May != Zero,
		translates: w.translates(outs),
	}
	if w.exits[way] == nil {
		w.exits[way] = w.addNode(&node{exit: way})
	}
	w.current.edges = append(w.current.edges, edge{w.exits[way], p.marks})
}

// outputs returns the leaves that leave the function at ret.
func (w *walker) outputs(p *path, ret *ssa.Return) []atom {
	var outs []atom
	for i, l := range w.own.results {
		if len(l) > 0 {
			outs = append(outs, w.unpack(p, l, w.read(p, ret.Results[i]))...)
		}
	}
	for i, l := range w.own.params {
		if len(l) > 0 && l[0].elem != nil {
			outs = append(outs, w.get(p, w.slot(storeKey{n: -1 - i}, nil), len(l[0].elem))...)
		}
	}
	return outs
}

// errorSoFar returns the error that the return statement being run has set.
func (w *walker) errorSoFar(p *path) atom {
	instrs := w.at.block.Instrs
	if ret, ok := instrs[len(instrs)-1].(*ssa.Return); ok {
		for i, l := range slices.Backward(w.own.results) {
			at := slices.IndexFunc(l, func(l leaf) bool { return l.class == errorLeaf })
			if cell := trace.Loaded(ret.Results[i]); at >= 0 && cell != nil && w.tracks(cell) {
				// Only what judges a pair is kept, so that equal paths still merge.
				err := w.get(p, w.scalar(p, cell).ref+slot(at), 1)[0]
				if err.Sentinel() == "" {
					err.Is = ""
				}
				return atom{Value: Value{May: err.May, Traits: err.Traits & (Unproven | Named | dormant), Is: err.Is}, mate: err.mate}
			}
		}
	}
	return atom{Value: zero}
}

// translates reports whether the function returns something that may tell
// its caller of a requeue in other words, such as false for "not ready".
func (w *walker) translates(outs []atom) bool {
	s := w.own
	if !s.hasResult() {
		return slices.ContainsFunc(slices.Collect(s.sig.Results().Variables()), func(v *types.Var) bool {
			return !w.layout(v.Type()).isError()
		})
	}
	for i, leaf := range s.outputs[:s.nResult] {
		if a := outs[i]; leaf.decides() && (a.May == Zero || a.May == Positive || a.Is != "") {
			return true
		}
	}
	return false
}
