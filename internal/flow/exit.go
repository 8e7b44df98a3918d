package flow

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/domain"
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
	s := w.Own
	outs := w.outputs(p, ret)
	for i, a := range outs {
		if a.Has(domain.CannotFailYet) && a.May != domain.Positive {
			outs[i] = atom{Value: domain.ZeroValue}
		}
		if a.Has(domain.InRequeue) && a.May&domain.Positive != 0 && s.Outputs[i].Class != domain.PointerLeaf && !a.src.is(passed) {
			w.release(p, a.src)
		}
	}
	err := atom{Value: domain.ZeroValue}
	if s.Err >= 0 {
		err = outs[s.Err]
	}
	done := true
	for i, leaf := range s.Outputs {
		done = done && (!leaf.IsRequeueField() || outs[i].May&domain.Positive == 0 || i >= s.NumReturned && outs[i].src.is(passed))
	}
	if done && err.mate != nil {
		p.mark(mateReturned, err.mate, ret)
	}
	w.returnFailure(p, ret, outs, done)
	w.endItem(p, ret.Pos(), err)

	o := w.outcome(p, ret, outs)
	w.notePair(p, ret, outs, &o)
	adoptSwapped(&o, err, outs)
	w.outcomes = append(w.outcomes, o)

	way := exit{
		ret:        ret,
		empty:      done && (err.May == domain.Zero || err.May != domain.Positive && err.Has(domain.Fallible)),
		untested:   err.May != domain.Zero,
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
	for i, l := range w.Own.Results {
		if len(l) > 0 {
			outs = append(outs, w.unpack(p, l, w.read(p, ret.Results[i]))...)
		}
	}
	for i, l := range w.Own.Params {
		if len(l) > 0 && l[0].Elem != nil {
			outs = append(outs, w.get(p, w.slot(storeKey{n: -1 - i}, nil), len(l[0].Elem))...)
		}
	}
	return outs
}

// errorSoFar returns the error that the return statement being run has set.
func (w *walker) errorSoFar(p *path) atom {
	instrs := w.at.block.Instrs
	if ret, ok := instrs[len(instrs)-1].(*ssa.Return); ok {
		for i, l := range slices.Backward(w.Own.Results) {
			at := slices.IndexFunc(l, func(l domain.Leaf) bool { return l.Class == domain.ErrorLeaf })
			if cell := trace.Loaded(ret.Results[i]); at >= 0 && cell != nil && w.Tracks(cell) {
				// Only what judges a pair is kept, so that equal paths still merge.
				err := w.get(p, w.scalar(p, cell).ref+slot(at), 1)[0]
				if err.Sentinel() == "" {
					err.Is = ""
				}
				return atom{Value: domain.Value{May: err.May, Traits: err.Traits & (domain.Unproven | domain.Named | domain.CannotFailYet), Is: err.Is}, mate: err.mate}
			}
		}
	}
	return atom{Value: domain.ZeroValue}
}

// translates reports whether the function returns something that may tell
// its caller of a requeue in other words, such as false for "not ready".
func (w *walker) translates(outs []atom) bool {
	s := w.Own
	if !s.HasResult() {
		return slices.ContainsFunc(slices.Collect(s.Sig.Results().Variables()), func(v *types.Var) bool {
			return !w.Layout(v.Type()).IsError()
		})
	}
	for i, leaf := range s.Outputs[:s.NumReturned] {
		if a := outs[i]; leaf.Decides() && (a.May == domain.Zero || a.May == domain.Positive || a.Is != "") {
			return true
		}
	}
	return false
}
