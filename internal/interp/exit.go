package interp

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/domain"
	"github.com/reconcilelint/reconcilelint/internal/trace"
)

// exit ends p at a return of the function itself.
func (w *walker) exit(p *state, ret *ssa.Return) {
	s := w.Own
	outs := w.outputs(p, ret)
	if forks := w.splitWidened(p, outs); forks != nil {
		for _, p := range forks {
			w.exit(p, ret)
		}
		return
	}
	if s.In != domain.Bare {
		w.settleCarrier(outs, ret)
	}
	for i, a := range outs {
		if a.Has(domain.CannotFailYet) && a.May != domain.Positive {
			outs[i] = Atom{Value: domain.ZeroValue}
		}
		if a.Has(domain.InRequeue) && a.May&domain.Positive != 0 && s.Outputs[i].Class != domain.PointerLeaf && !a.Origin.Is(Input) {
			w.release(p, a.Origin)
		}
	}
	w.unpairWidened(outs)
	e := &Exit{Index: len(w.Exits), Return: ret, Outputs: outs, Err: Atom{Value: domain.ZeroValue}, Done: true}
	if s.Err >= 0 {
		e.Err = outs[s.Err]
	}
	if e.ErrAtReturn = e.Err; p.unwinding {
		e.ErrAtReturn = p.returned
	}
	for i, leaf := range s.Outputs {
		unchanged := i >= s.NumReturned && outs[i].Origin.Is(Input)
		retries := leaf.IsRequeueField() || leaf.Class == domain.ErrorLeaf && i != s.Err && s.From <= i && i < s.To
		e.Done = e.Done && (!retries || outs[i].May&domain.Positive == 0 || unchanged)
	}
	e.outcome = w.outcome(p, ret, outs)
	w.Exits = append(w.Exits, e)
	w.current.Edges = append(w.current.Edges, Edge{w.addNode(&Node{Exit: e}), p.marks})
}

// outputs returns the leaves that leave the function at ret.
func (w *walker) outputs(p *state, ret *ssa.Return) []Atom {
	var outs []Atom
	for i, l := range w.Own.Results {
		if len(l) > 0 {
			outs = append(outs, w.unpack(p, l, w.read(p, ret.Results[i]))...)
		}
	}
	for i, l := range w.Own.Params {
		if len(l) > 0 && l[0].Elem != nil {
			outs = append(outs, w.get(p, w.slot(holderKey{n: -1 - i}, nil), len(l[0].Elem))...)
		}
	}
	return outs
}

// errorSoFar returns the error that the return statement being run has set.
func (w *walker) errorSoFar(p *state) Atom {
	instrs := w.at.Block.Instrs
	if ret, ok := instrs[len(instrs)-1].(*ssa.Return); ok {
		for i, l := range slices.Backward(w.Own.Results) {
			at := slices.IndexFunc(l, func(l domain.Leaf) bool { return l.Class == domain.ErrorLeaf })
			if cell := trace.Loaded(ret.Results[i]); at >= 0 && cell != nil && w.Tracks(cell) && w.scalar(p, cell).ref != 0 {
				// Only what judges a pair is kept, so that equal paths still merge.
				err := w.get(p, w.scalar(p, cell).ref+slot(at), 1)[0]
				if err.Sentinel() == "" {
					err.Is = ""
				}
				return Atom{Value: domain.Value{May: err.May, Traits: err.Traits & (domain.Unproven | domain.Named | domain.CannotFailYet), Is: err.Is}, Beside: err.Beside}
			}
		}
	}
	return Atom{Value: domain.ZeroValue}
}
