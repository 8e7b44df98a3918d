package interp

import (
	"go/types"
	"slices"
	"strconv"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/domain"
	"github.com/reconcilelint/reconcilelint/internal/finding"
	"github.com/reconcilelint/reconcilelint/internal/model"
	"github.com/reconcilelint/reconcilelint/internal/plan"
	"github.com/reconcilelint/reconcilelint/internal/summary"
	"github.com/reconcilelint/reconcilelint/internal/trace"
)

// deref returns the slot that addr points to, or 0 if the walk does not know.
// It reports false if addr is nil, which ends the path.
func (w *walker) deref(p *state, addr ssa.Value) (slot, bool) {
	ptr := w.scalar(p, addr)
	_, ok := w.narrow(p, ptr, domain.PositiveValue)
	return ptr.ref, ok
}

func (w *walker) fieldAddr(p *state, instr *ssa.FieldAddr) bool {
	base, ok := w.deref(p, instr.X)
	field := Atom{Value: domain.PositiveValue}
	if offset, n := w.Span(trace.Pointee(instr.X), instr.Field); base != 0 && n > 0 {
		field.ref = base + slot(offset)
	}
	w.define(p, instr, field)
	return ok
}

func (w *walker) load(p *state, instr *ssa.UnOp) bool {
	if v := trace.Global(instr); v != nil {
		w.loadGlobal(p, instr, v)
		return true
	}
	from, ok := w.deref(p, instr.X)
	if from != 0 {
		w.define(p, instr, w.get(p, from, len(w.Layout(instr.Type())))...)
	}
	return ok
}

func (w *walker) loadGlobal(p *state, instr *ssa.UnOp, v *types.Var) {
	g, l := w.Global(v), w.Layout(instr.Type())
	if g == nil {
		return
	}
	if l.IsError() {
		sentinel := g.Error
		sentinel.Is, sentinel.Traits = domain.SentinelLabel+v.Pkg().Name()+"."+v.Name(), sentinel.Traits|domain.Named
		w.define(p, instr, Atom{Value: sentinel})
		return
	}
	o := w.origin(originKey{Kind: Written, Instr: instr})
	if o.Made == nil {
		o.Made = []summary.Source{w.source(instr, g.DelayText, !g.Delay.Asks())}
	}
	atoms := zeros(l.Deep())
	for i, leaf := range l.Deep() {
		switch leaf.Class {
		case domain.RequeueLeaf:
			atoms[i].Value = g.Requeue
		case domain.DelayLeaf:
			atoms[i].Value = g.Delay
		case domain.PointerLeaf:
			atoms[i].Value = domain.Value{May: domain.Positive, Traits: domain.Local}
		}
		if leaf.IsRequeueField() && atoms[i].Asks() {
			atoms[i].Origin, atoms[i].Traits = o, atoms[i].Traits|domain.InRequeue
		}
	}
	w.define(p, instr, w.pack(p, holderKey{instr, 1}, l, atoms)...)
}

func (w *walker) assign(p *state, instr *ssa.Store) bool {
	atoms := w.read(p, instr.Val)
	to, ok := w.deref(p, instr.Addr)
	if w.SetsOuterFlag(instr) {
		w.signal(p, instr)
	}
	if to == 0 {
		w.keep(p, atoms...)
		return ok
	}
	for i := range atoms {
		if leaf := w.leaf(to + slot(i)); leaf.IsRequeueField() && len(atoms) == 1 {
			atoms[i] = w.writeField(atoms[i], leaf, instr)
		}
	}
	variable := trace.VariableAt(instr.Addr)
	if trace.IsRangeIndex(variable) && atoms[0].May != domain.Negative {
		atoms[0] = Atom{Value: domain.Value{May: domain.Zero | domain.Positive}} // so that all turns share their states
	}
	w.write(p, to, atoms)

	if variable != nil && !w.Includes(variable.Parent()) {
		w.keep(p, atoms...) // it belongs to a function around this one
		return ok
	}
	if len(atoms) == 0 {
		return ok
	}
	if (w.Layout(instr.Val.Type()).HoldsResult() || w.leaf(to).IsRequeueField()) && !trace.IsCompositeLiteral(variable) {
		p.mark(Stored, nil, instr)
		for _, a := range w.unpack(p, w.Layout(instr.Val.Type()), atoms) {
			if o := a.Origin; a.isRequeue() && o.Is(Written) && (o.Assignment == nil || o.Assignment == instr) {
				o.Assignment = instr
				p.mark(Incurred, o, instr)
			}
		}
	}
	return ok
}

// write replaces the leaves from the given slot on.
func (w *walker) write(p *state, to slot, atoms []Atom) {
	for i := range atoms {
		if a, s := &atoms[i], to+slot(i); p.unwinding && a.May != domain.Zero && w.leaf(s).Class == domain.ErrorLeaf {
			// Only what lands in the function's own variables can be its result.
			if v := w.holders[s.holder()].value; v != nil && v.Parent() == w.Func {
				if old := w.get(p, s, 1)[0]; old.May != domain.Positive || old.Has(domain.AddedInDefer) {
					a.Traits |= domain.AddedInDefer
				}
			}
		}
	}
	p.set(to, atoms...)
}

// writeField returns a as it is once it has been put in a requeue field of a Result.
func (w *walker) writeField(a Atom, field domain.Leaf, instr *ssa.Store) Atom {
	if a.Has(domain.InRequeue) || a.May&domain.Positive == 0 {
		return a
	}
	if n, err := strconv.ParseInt(a.Is, 10, 64); err == nil && model.IsNever(n) {
		return a // such as the seed of a running minimum: nothing is lost with it
	}
	if field.Class == domain.DelayLeaf && a.May != domain.Positive {
		a.Traits |= domain.Presumed
	}
	// The fields of one literal are one requeue.
	var at ssa.Instruction = instr
	if literal := trace.VariableAt(instr.Addr); trace.IsCompositeLiteral(literal) {
		at = literal
	}
	o := w.origin(originKey{Kind: Written, Instr: at})
	if o.Made == nil {
		o.Made = []summary.Source{w.source(at, "", field.Class == domain.RequeueLeaf)}
	}
	if _, constant := instr.Val.(*ssa.Const); constant && field.Class == domain.DelayLeaf {
		o.Made[0].Delay = summary.FormatDelay(a.Is)
	}
	// Which constant it is decides nothing from here on.
	a.Origin, a.Is, a.Not, a.Traits = o, "", "", a.Traits&domain.Presumed|domain.InRequeue
	return a
}

// source describes a requeue that is made at an instruction. A prompt one has no delay.
func (w *walker) source(at ssa.Instruction, delay string, prompt bool) summary.Source {
	return summary.Source{
		At: finding.PositionOf(w.Fset, trace.Pos(at)), Func: plan.NameOf(trace.CalleeOf(w.Func), nil),
		Delay: delay, Wait: w.Effects.WaitAt(at, prompt),
	}
}

// unpack returns the deep leaves of a value: its own, and those that it points to.
func (w *walker) unpack(p *state, l domain.Layout, atoms []Atom) []Atom {
	if len(l) != 1 || l[0].Elem == nil {
		return atoms
	}
	ptr := atoms[0]
	switch {
	case ptr.May == domain.Zero:
		return slices.Concat(atoms, zeros(l[0].Elem))
	case ptr.ref == 0:
		return slices.Concat(atoms, unknowns(l[0].Elem))
	}
	return slices.Concat(atoms, w.get(p, ptr.ref, len(l[0].Elem)))
}

// pack is the reverse of unpack. It puts what a new pointer points to in the store for key.
func (w *walker) pack(p *state, key holderKey, l domain.Layout, deep []Atom) []Atom {
	if len(l) != 1 || l[0].Elem == nil {
		return deep
	}
	ptr := deep[0]
	if ptr.Has(domain.Local) {
		ptr.Traits &^= domain.Local
		ptr.ref = w.allocate(p, key, l[0].Elem)
		p.set(ptr.ref, deep[1:]...)
	}
	return []Atom{ptr}
}

// accessPaths does what instr does to the cells of access paths, and reports whether that is all it does.
func (w *walker) accessPaths(p *state, instr ssa.Instruction) bool {
	for _, cell := range w.Clobbers(instr) {
		w.define(p, cell, unknowns(w.Layout(cell.Type()))...)
	}
	if cell := w.Assigns(instr); cell != nil {
		a := Atom{Value: domain.PositiveValue}
		if store, ok := instr.(*ssa.Store); ok {
			a = w.scalar(p, store.Val)
		}
		// A requeue that is stored in a field escapes, so only the value goes on.
		atoms := unknowns(w.Layout(cell.Type()))
		atoms[0] = Atom{Value: domain.Value{May: a.May, Is: a.Is, Not: a.Not}, id: a.id}
		w.define(p, cell, atoms...)
	}
	cell := w.Reads(instr)
	if cell != nil {
		w.define(p, instr.(ssa.Value), w.read(p, cell)...)
	}
	return cell != nil
}
