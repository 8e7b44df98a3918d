package interp

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/domain"
	"github.com/reconcilelint/reconcilelint/internal/plan"
	"github.com/reconcilelint/reconcilelint/internal/trace"
)

// step runs an instruction that is no call and no jump, and returns the paths that follow.
func (w *walker) step(p *state, instr ssa.Instruction) []*state {
	if v, ok := instr.(ssa.Value); ok && !w.Tracks(v) {
		w.escapeOperands(p, instr)
		return []*state{p}
	}
	switch instr := instr.(type) {
	case *ssa.Alloc:
		l := w.Layout(trace.Pointee(instr))
		p.set(w.allocate(p, holderKey{value: instr}, l), zeros(l)...)
	case *ssa.Store:
		return only(p, w.assign(p, instr))
	case *ssa.FieldAddr:
		return only(p, w.fieldAddr(p, instr))
	case *ssa.IndexAddr:
		if w.Layout(instr.X.Type()).IsResultSlice() {
			return w.element(p, instr)
		}
		w.escapeOperands(p, instr)
	case *ssa.UnOp:
		if instr.Op == token.MUL {
			return only(p, w.load(p, instr))
		}
		return w.unary(p, instr)
	case *ssa.BinOp:
		if domain.Negate(instr.Op) != token.ILLEGAL {
			return w.compare(p, instr)
		}
		w.arithmetic(p, instr)
	case *ssa.Field:
		w.member(p, instr, instr.X, instr.Field)
	case *ssa.Extract:
		w.member(p, instr, instr.Tuple, instr.Index)
	case *ssa.ChangeType:
		w.convert(p, instr, instr.X)
	case *ssa.ChangeInterface:
		w.convert(p, instr, instr.X)
	case *ssa.Convert:
		w.convert(p, instr, instr.X)
	case *ssa.MakeInterface:
		w.makeInterface(p, instr)
	case *ssa.TypeAssert:
		return w.typeAssert(p, instr)
	case *ssa.Slice:
		return w.sliceLiteral(p, instr)
	case *ssa.MakeSlice:
		if n, ok := instr.Len.(*ssa.Const); ok && n.Int64() == 0 {
			w.define(p, instr, zeros(w.Layout(instr.Type()))...)
		}
	case *ssa.MakeClosure:
		w.escapeReceiver(p, instr)
		w.define(p, instr, w.read(p, instr.Fn)...)
	case *ssa.MakeMap:
		w.define(p, instr, Atom{Value: domain.PositiveValue})
	case *ssa.Send:
		w.signal(p, instr)
		w.escapeOperands(p, instr)
	default:
		w.escapeOperands(p, instr)
	}
	return []*state{p}
}

// escapeReceiver lets the receiver of a method value escape.
// What a literal captures is dealt with where it runs.
func (w *walker) escapeReceiver(p *state, closure *ssa.MakeClosure) {
	if closure.Fn.(*ssa.Function).Parent() == nil {
		w.escapeOperands(p, closure)
	}
}

func only(p *state, feasible bool) []*state {
	if !feasible {
		return nil
	}
	return []*state{p}
}

// read returns the leaves of v.
func (w *walker) read(p *state, v ssa.Value) []Atom {
	l := w.Layout(v.Type())
	switch v := trace.Cell(v).(type) {
	case *ssa.Const:
		atoms := zeros(l)
		if v.Value != nil && len(l) > 0 {
			atoms[0].Value = domain.Constant(v.Value)
		}
		return atoms
	case *ssa.Alloc:
		if w.Tracks(v) {
			return []Atom{{Value: domain.PositiveValue, ref: w.slot(holderKey{value: v}, w.Layout(trace.Pointee(v)))}}
		}
		return []Atom{{Value: domain.PositiveValue}}
	case *ssa.Function:
		return []Atom{{Value: domain.Value{May: domain.Positive, Is: plan.FuncLabel(trace.CalleeOf(v))}}}
	case *ssa.Global:
		return []Atom{{Value: domain.PositiveValue}}
	}
	if !w.Tracks(v) {
		return unknowns(l)
	}
	return w.get(p, w.slot(holderKey{value: v}, l), len(l))
}

// scalar returns the first leaf of v.
func (w *walker) scalar(p *state, v ssa.Value) Atom {
	if atoms := w.read(p, v); len(atoms) > 0 {
		return atoms[0]
	}
	return Atom{Value: domain.Leaf{Signed: true}.Unknown()}
}

// define sets the register v. If there is no place for the atoms, they escape.
func (w *walker) define(p *state, v ssa.Value, atoms ...Atom) {
	if v == nil {
		return
	}
	if l := w.Layout(v.Type()); w.Tracks(v) && len(l) == len(atoms) {
		p.set(w.slot(holderKey{value: v}, l), atoms...)
	} else {
		w.escape(p, atoms...)
	}
}

func zeros(l domain.Layout) []Atom { return slices.Repeat([]Atom{{Value: domain.ZeroValue}}, len(l)) }

func unknowns(l domain.Layout) []Atom {
	atoms := make([]Atom, len(l))
	for i, leaf := range l {
		atoms[i].Value = leaf.Unknown()
	}
	return atoms
}

func (w *walker) member(p *state, v, whole ssa.Value, i int) {
	if offset, n := w.Span(whole.Type(), i); n > 0 {
		w.define(p, v, w.read(p, whole)[offset:offset+n]...)
	}
}

func (w *walker) convert(p *state, v, x ssa.Value) {
	atoms := w.read(p, x)
	if from, to := w.Layout(x.Type()), w.Layout(v.Type()); from.IsError() != to.IsError() {
		w.escape(p, atoms...)
	} else if _, numeric := v.(*ssa.Convert); numeric && !trace.SameBasicKind(x.Type(), v.Type()) {
		w.escape(p, atoms...)
	} else if from.IsTagged() != to.IsTagged() && !types.IsInterface(x.Type()) && len(to) > 0 {
		w.escape(p, atoms[1:]...) // only the number of an enum goes on
		w.define(p, v, append(atoms[:1], zeros(to[1:])...)...)
	} else {
		w.define(p, v, atoms...)
	}
}

func (w *walker) unary(p *state, instr *ssa.UnOp) []*state {
	x := w.scalar(p, instr.X)
	if instr.Op != token.NOT {
		w.escape(p, x)
		return []*state{p}
	}
	// func (r Step) OK() bool { return !r.stop }
	if x.May == domain.Zero|domain.Positive && w.isCarriedInput(p, x) {
		q := p.clone()
		w.narrow(p, x, domain.ZeroValue)
		w.narrow(q, x, domain.PositiveValue)
		return append(w.unary(p, instr), w.unary(q, instr)...)
	}
	// The negation says as much of a requeue or an error as its operand does.
	w.noteTest(p, x, instr)
	if x.May == domain.Zero || x.May == domain.Positive {
		x.May ^= domain.Zero | domain.Positive
	} else if x.Has(domain.InRequeue) {
		w.escape(p, x)
	}
	x.id, x.Traits = 0, x.Traits&^domain.InRequeue
	if !x.Has(domain.BesideRequeue | domain.FromAPI) {
		x.Origin = nil
	}
	w.define(p, instr, x)
	return []*state{p}
}

func (w *walker) arithmetic(p *state, instr *ssa.BinOp) {
	x, y := w.scalar(p, instr.X), w.scalar(p, instr.Y)
	w.escape(p, x, y)
	if v, ok := domain.Compute(instr.Op, x.Value, y.Value); ok {
		w.define(p, instr, Atom{Value: v})
	}
}

func (w *walker) sliceLiteral(p *state, instr *ssa.Slice) []*state {
	l := w.Layout(instr.Type())
	stores, literal := trace.Literal(instr)
	high, _ := instr.High.(*ssa.Const)
	switch {
	case high != nil && high.Int64() == 0, literal && trace.ArrayLen(trace.Pointee(instr.X)) == 0:
		w.define(p, instr, zeros(l)...)
	case literal && l.IsErrorSlice():
		errs := func(p *state) (errs []Atom) {
			for _, store := range stores {
				errs = append(errs, w.scalar(p, store.Val))
			}
			return errs
		}
		for _, err := range errs(p) {
			if err.Origin.Is(Failed) {
				p.mark(Gathered, err.Origin, instr)
			}
		}
		return w.joinAll(p, errs, false, func(p *state, err Atom) { w.define(p, instr, Atom{Value: domain.PositiveValue}, err) })
	case literal && l.IsResultSlice():
		results := [][]Atom{zeros(l[1:])}
		for _, store := range stores {
			results = append(results, w.read(p, store.Val))
		}
		if len(stores) == trace.ArrayLen(trace.Pointee(instr.X)) { // else some are filled field by field
			w.define(p, instr, append([]Atom{{Value: domain.PositiveValue}}, w.gather(p, results)...)...)
		} else {
			w.escape(p, slices.Concat(results...)...)
		}
	case literal:
		w.define(p, instr, Atom{Value: domain.PositiveValue})
	case l.IsResultSlice():
		w.escapeOperands(p, instr)
	}
	return []*state{p}
}
