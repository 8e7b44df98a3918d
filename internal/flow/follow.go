package flow

import (
	"go/token"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/domain"
	"github.com/reconcilelint/reconcilelint/internal/model"
	"github.com/reconcilelint/reconcilelint/internal/trace"
)

// findNeeds follows the values that instr decides something by.
func (w *walker) findNeeds(b *body, instr ssa.Instruction) {
	switch instr := instr.(type) {
	case *ssa.If:
		w.follow(instr.Cond)
	case *ssa.Return:
		for _, v := range instr.Results {
			if l := w.Layout(v.Type()); len(l) > 0 && (w.Shape(b.fn.Signature).HasResult() || l[0].Decides()) {
				w.follow(v)
			}
		}
	case *ssa.Store:
		if field, ok := instr.Addr.(*ssa.FieldAddr); ok && w.isCore(field.X) {
			w.follow(instr.Val)
		}
	case ssa.CallInstruction:
		s := w.sites[instr]
		for _, v := range s.operands {
			if l := w.Layout(v.Type()); len(l) > 0 && (s.inline != nil || s.targets != nil && l[0].Decides()) {
				w.follow(v)
			}
		}
		if s.isChoice() {
			w.follow(s.Value)
		}
		if s.Role == model.QueueGet && s.value() != nil {
			w.follow(s.value())
		}
	}
	if v, ok := instr.(ssa.Value); ok && (w.isCore(v) || w.isIdleTest(v)) {
		w.follow(v)
	}
}

// isIdleTest reports whether v is a condition whose branch the builder has
// removed because both arms lead to one place, as with a continue that ends a loop.
func (w *walker) isIdleTest(v ssa.Value) bool {
	l := w.Layout(v.Type())
	return len(l) == 1 && l[0].Class == domain.BoolLeaf && len(*v.Referrers()) == 0
}

// findCopies follows the reads of a Result's fields, and of the flags that they
// may have been copied to, so that none leaves the function unseen.
func (w *walker) findCopies(_ *body, instr ssa.Instruction) {
	switch v := instr.(type) {
	case *ssa.Field:
		w.followed[v] = w.followed[v] || w.isCore(v.X) && len(w.Layout(v.Type())) > 0
	case *ssa.FieldAddr:
		w.followed[v] = w.followed[v] || w.isCore(v.X)
	case *ssa.UnOp:
		if l := w.Layout(v.Type()); v.Op == token.MUL && len(l) > 0 && w.followed[trace.Cell(v.X)] {
			_, field := v.X.(*ssa.FieldAddr)
			w.followed[v] = w.followed[v] || field || l[0].Class == domain.BoolLeaf
		}
	}
}

// follow adds v to the plan, with the values that it is computed from.
func (w *walker) follow(v ssa.Value) {
	if _, cell := v.(*ssa.Alloc); cell || w.followed[v] || len(w.Layout(v.Type())) == 0 {
		return
	}
	switch v := v.(type) {
	case *ssa.Const, *ssa.Function, *ssa.Global, *ssa.FreeVar:
	case *ssa.UnOp:
		if v.Op != token.MUL {
			w.followed[v] = true
			w.follow(v.X)
		} else if w.followCell(trace.Cell(v.X)) || trace.Global(v) != nil && w.isCore(v) {
			w.followed[v] = true
		} else if w.isCore(v.X) || w.isCore(v) {
			w.followed[v] = true
		}
	case *ssa.BinOp, *ssa.Phi, *ssa.Convert, *ssa.ChangeType, *ssa.Extract, *ssa.TypeAssert:
		w.followed[v] = true
		for _, operand := range v.(ssa.Instruction).Operands(nil) {
			w.follow(*operand)
		}
	case *ssa.Call:
		w.followed[v] = true
		if s := w.sites[v]; s.Role == model.MatchText || s.Role == model.NewError || isBuiltin(s) {
			for _, arg := range v.Call.Args {
				w.follow(arg)
			}
		} else if s.Role == model.FormatError {
			for _, operand := range s.operands {
				if call, ok := operand.(*ssa.Call); ok && w.sites[call].Role == model.Describe {
					w.follow(call)
				}
			}
		}
	default:
		w.followed[v] = true
	}
}

// followCell adds the variable at addr to the plan, if it is one that can be followed.
func (w *walker) followCell(addr ssa.Value) bool {
	if !w.isCell(addr) {
		return false
	}
	if !w.followed[addr] {
		w.followed[addr] = true
		for use := range trace.Uses(addr) {
			if store, ok := use.(*ssa.Store); ok && w.bodies[store.Parent()] != nil {
				w.follow(store.Val)
			}
		}
	}
	return true
}

// isCell reports whether addr is a variable whose every change the walk can see.
func (w *walker) isCell(addr ssa.Value) bool {
	if _, ok := addr.(*ssa.Alloc); !ok {
		return false
	}
	if _, ok := w.cells[addr]; !ok {
		l := w.Layout(trace.Pointee(addr))
		w.cells[addr] = len(l) > 0 &&
			!slices.ContainsFunc(slices.Collect(trace.Uses(addr)), func(use ssa.Instruction) bool { return w.leaks(addr, use) })
	}
	return w.cells[addr]
}

// leaks reports whether use lets the variable at addr change behind the walk's back.
func (w *walker) leaks(addr ssa.Value, use ssa.Instruction) bool {
	switch use := use.(type) {
	case *ssa.UnOp:
		return false
	case *ssa.Store:
		_, local := trace.Cell(use.Addr).(*ssa.Alloc)
		return trace.Cell(use.Addr) != addr && !(local && w.isCore(addr))
	case *ssa.FieldAddr, *ssa.Call, *ssa.Defer, *ssa.Return, *ssa.Phi, *ssa.BinOp:
		return !w.isCore(addr)
	case *ssa.MakeInterface:
		return !w.isCore(addr) || !isArgument(use)
	}
	return true
}

func (w *walker) isCore(v ssa.Value) bool { return w.Layout(v.Type()).IsCore() }

// tracks reports whether the walk has leaves for the register or cell v.
func (w *walker) tracks(v ssa.Value) bool {
	if _, ok := v.(*ssa.Alloc); ok {
		return (w.followed[v] || w.Layout(trace.Pointee(v)).IsCore()) && w.isCell(v)
	}
	_, param := v.(*ssa.Parameter)
	return w.followed[v] || param && w.isCore(v)
}
