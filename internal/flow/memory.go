package flow

import (
	"go/types"
	"slices"
	"strconv"
	"time"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/finding"
	"github.com/reconcilelint/reconcilelint/internal/trace"
)

// deref returns the slot that addr points to, or 0 if the walk does not know.
// It reports false if addr is nil, which ends the path.
func (w *walker) deref(p *path, addr ssa.Value) (slot, bool) {
	ptr := w.scalar(p, addr)
	_, ok := w.narrow(p, ptr, positive)
	return ptr.ref, ok
}

func (w *walker) fieldAddr(p *path, instr *ssa.FieldAddr) bool {
	base, ok := w.deref(p, instr.X)
	field := atom{Value: positive}
	if offset, n := w.span(trace.Pointee(instr.X), instr.Field); base != 0 && n > 0 {
		field.ref = base + slot(offset)
	}
	w.define(p, instr, field)
	return ok
}

func (w *walker) load(p *path, instr *ssa.UnOp) bool {
	if v := trace.Global(instr); v != nil {
		w.loadGlobal(p, instr, v)
		return true
	}
	from, ok := w.deref(p, instr.X)
	if from != 0 {
		w.define(p, instr, w.get(p, from, len(w.layout(instr.Type())))...)
	}
	return ok
}

func (w *walker) loadGlobal(p *path, instr *ssa.UnOp, v *types.Var) {
	g, l := w.Global(v), w.layout(instr.Type())
	if g == nil {
		return
	}
	if l.isError() {
		sentinel := g.Error
		sentinel.Is, sentinel.Traits = sentinelLabel+v.Pkg().Name()+"."+v.Name(), sentinel.Traits|Named
		w.define(p, instr, atom{Value: sentinel})
		return
	}
	o := w.origin(originKey{kind: written, instr: instr})
	o.made = []Source{w.source(instr, g.DelayText)}
	atoms := zeros(l.deep())
	for i, leaf := range l.deep() {
		switch leaf.class {
		case requeueLeaf:
			atoms[i].Value = g.Requeue
		case delayLeaf:
			atoms[i].Value = g.Delay
		case pointerLeaf:
			atoms[i].Value = Value{May: Positive, Traits: Local}
		}
		if leaf.isField() && atoms[i].Asks() {
			atoms[i].src, atoms[i].Traits = o, atoms[i].Traits|carries
		}
	}
	w.define(p, instr, w.pack(p, storeKey{instr, 1}, l, atoms)...)
}

func (w *walker) store(p *path, instr *ssa.Store) bool {
	atoms := w.read(p, instr.Val)
	to, ok := w.deref(p, instr.Addr)
	if w.isRelay(instr) {
		w.relay(p, instr)
	}
	if to == 0 {
		w.keep(p, atoms...)
		return ok
	}
	for i := range atoms {
		if leaf := w.leaf(to + slot(i)); leaf.isField() && len(atoms) == 1 {
			atoms[i] = w.writeField(atoms[i], leaf, instr)
		}
	}
	variable := variableAt(instr.Addr)
	if trace.IsRangeIndex(variable) && atoms[0].May != Negative {
		atoms[0] = atom{Value: Value{May: Zero | Positive}} // so that all turns share their states
	}
	w.write(p, to, atoms)

	if variable != nil && w.bodies[variable.Parent()] == nil {
		w.keep(p, atoms...) // it belongs to a function around this one
		return ok
	}
	if len(atoms) == 0 {
		return ok
	}
	if (w.layout(instr.Val.Type()).holdsResult() || w.leaf(to).isField()) && !trace.IsCompositeLiteral(variable) {
		p.mark(stored, nil, instr)
		if p.unwinding && p.failure.traits&Classified != 0 {
			p.mark(blocked, nil, instr) // such as "the object is gone, so there is nothing to come back for"
		}
		for _, a := range w.unpack(p, w.layout(instr.Val.Type()), atoms) {
			if o := a.src; a.has(carries) && a.Asks() && o.is(written) && (o.assignment == nil || o.assignment == instr) {
				o.assignment = instr
				p.mark(owed, o, instr)
			}
		}
	}
	return ok
}

// write replaces the leaves from the given slot on.
func (w *walker) write(p *path, to slot, atoms []atom) {
	for i := range atoms {
		if a, s := &atoms[i], to+slot(i); p.unwinding && a.May != Zero && w.leaf(s).class == errorLeaf {
			// Only what lands in the function's own variables can be its result.
			if v := w.stores[s.store()].value; v != nil && v.Parent() == w.fn {
				if old := w.get(p, s, 1)[0]; old.May != Positive || old.has(late) {
					a.Traits |= late
				}
			}
		}
	}
	p.set(to, atoms...)
}

// writeField returns a as it is once it has been put in a requeue field of a Result.
func (w *walker) writeField(a atom, field leaf, instr *ssa.Store) atom {
	if a.has(carries) || a.May&Positive == 0 {
		return a
	}
	if field.class == delayLeaf && a.May != Positive {
		a.Traits |= Presumed
	}
	// The fields of one literal are one requeue.
	var at ssa.Instruction = instr
	if literal := variableAt(instr.Addr); trace.IsCompositeLiteral(literal) {
		at = literal
	}
	o := w.origin(originKey{kind: written, instr: at})
	if o.made == nil {
		o.made = []Source{w.source(at, "")}
	}
	if _, constant := instr.Val.(*ssa.Const); constant && field.class == delayLeaf {
		o.made[0].Delay = FormatDelay(a.Is)
	}
	// Which constant it is decides nothing from here on.
	a.src, a.Is, a.Not, a.Traits = o, "", "", a.Traits&Presumed|carries
	return a
}

func (w *walker) source(at ssa.Instruction, delay string) Source {
	return Source{At: finding.PositionOf(w.Fset, at.Pos()), Func: nameOf(trace.CalleeOf(w.fn), nil), Delay: delay}
}

// FormatDelay formats a number of nanoseconds, or returns "".
func FormatDelay(nanoseconds string) string {
	n, err := strconv.ParseInt(nanoseconds, 10, 64)
	if err != nil {
		return ""
	}
	return time.Duration(n).String()
}

// variableAt returns the variable that addr lies in, or nil.
func variableAt(addr ssa.Value) *ssa.Alloc {
	for {
		field, ok := addr.(*ssa.FieldAddr)
		if !ok {
			variable, _ := trace.Cell(addr).(*ssa.Alloc)
			return variable
		}
		addr = field.X
	}
}

// unpack returns the deep leaves of a value: its own, and those that it points to.
func (w *walker) unpack(p *path, l layout, atoms []atom) []atom {
	if len(l) != 1 || l[0].elem == nil {
		return atoms
	}
	ptr := atoms[0]
	switch {
	case ptr.May == Zero:
		return slices.Concat(atoms, zeros(l[0].elem))
	case ptr.ref == 0:
		return slices.Concat(atoms, unknowns(l[0].elem))
	}
	return slices.Concat(atoms, w.get(p, ptr.ref, len(l[0].elem)))
}

// pack is the reverse of unpack. It puts what a new pointer points to in the store for key.
func (w *walker) pack(p *path, key storeKey, l layout, deep []atom) []atom {
	if len(l) != 1 || l[0].elem == nil {
		return deep
	}
	ptr := deep[0]
	if ptr.has(Local) {
		ptr.Traits &^= Local
		ptr.ref = w.allocate(p, key, l[0].elem)
		p.set(ptr.ref, deep[1:]...)
	}
	return []atom{ptr}
}
