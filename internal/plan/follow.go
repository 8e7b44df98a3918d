package plan

import (
	"go/token"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/domain"
	"github.com/reconcilelint/reconcilelint/internal/model"
	"github.com/reconcilelint/reconcilelint/internal/trace"
)

// findNeeds follows the values that instr decides something by.
func (p *Plan) findNeeds(b *body, instr ssa.Instruction) {
	switch instr := instr.(type) {
	case *ssa.If:
		p.follow(instr.Cond)
	case *ssa.Return:
		for _, v := range instr.Results {
			if l := p.Layout(v.Type()); len(l) > 0 && (p.Shape(b.fn.Signature).HasResult() || l[0].Decides()) {
				p.follow(v)
			}
		}
	case *ssa.Store:
		if field, ok := instr.Addr.(*ssa.FieldAddr); ok && p.HasLeaves(field) {
			p.follow(instr.Val)
		}
	case *ssa.MakeInterface:
		if p.Layout(instr.Type()).IsTagged() {
			p.follow(instr.X)
		}
	case ssa.CallInstruction:
		s := p.calls[instr]
		for _, v := range s.Operands {
			if l := p.Layout(v.Type()); len(l) > 0 && (s.Inline != nil || s.Targets != nil && l[0].Decides()) {
				p.follow(v)
			}
		}
		if s.IsChoice() {
			p.follow(s.Value)
		}
		if s.Role == model.QueueGet && s.Register() != nil {
			p.follow(s.Register())
		}
	}
	if v, ok := instr.(ssa.Value); ok && (p.IsCore(v) || p.isIdleTest(v)) {
		p.follow(v)
	}
}

// isIdleTest reports whether v is a condition whose branch the builder has
// removed because both arms lead to one place, as with a continue that ends a loop.
func (p *Plan) isIdleTest(v ssa.Value) bool {
	l := p.Layout(v.Type())
	return len(l) == 1 && l[0].Class == domain.BoolLeaf && len(*v.Referrers()) == 0
}

// findCopies follows the reads of a Result's fields, and of the flags that they
// may have been copied to, so that none leaves the function unseen.
func (p *Plan) findCopies(_ *body, instr ssa.Instruction) {
	switch v := instr.(type) {
	case *ssa.Field:
		p.followed[v] = p.followed[v] || p.IsCore(v.X) && len(p.Layout(v.Type())) > 0
	case *ssa.FieldAddr:
		p.followed[v] = p.followed[v] || p.IsCore(v.X)
	case *ssa.UnOp:
		if l := p.Layout(v.Type()); v.Op == token.MUL && len(l) > 0 && p.followed[trace.Cell(v.X)] {
			_, field := v.X.(*ssa.FieldAddr)
			p.followed[v] = p.followed[v] || field || l[0].Class == domain.BoolLeaf
		}
	}
}

// follow adds v to the plan, with the values that it is computed from.
func (p *Plan) follow(v ssa.Value) {
	if _, cell := v.(*ssa.Alloc); cell || p.followed[v] || len(p.Layout(v.Type())) == 0 {
		return
	}
	switch v := v.(type) {
	case *ssa.Const, *ssa.Function, *ssa.Global, *ssa.FreeVar:
	case *ssa.UnOp:
		if v.Op != token.MUL {
			p.followed[v] = true
			p.follow(v.X)
		} else if p.followCell(trace.Cell(v.X)) || trace.Global(v) != nil && p.IsCore(v) {
			p.followed[v] = true
		} else if p.IsCore(v.X) || p.IsCore(v) {
			p.followed[v] = true
		} else {
			p.notePath(v)
		}
	case *ssa.Lookup:
		p.followed[v] = true
		p.notePath(v)
	case *ssa.BinOp, *ssa.Phi, *ssa.Convert, *ssa.ChangeType, *ssa.Extract, *ssa.TypeAssert:
		p.followed[v] = true
		for _, operand := range v.(ssa.Instruction).Operands(nil) {
			p.follow(*operand)
		}
	case *ssa.Call:
		p.followed[v] = true
		p.notePath(v)
		if s := p.calls[v]; s.Role == model.MatchText || s.Role == model.Describe || s.Role == model.NewError || s.IsBuiltin() {
			for _, arg := range v.Call.Args {
				p.follow(arg)
			}
		} else if s.Role == model.FormatError {
			for _, operand := range s.Operands {
				if call, ok := operand.(*ssa.Call); ok && p.calls[call].Role == model.Describe {
					p.follow(call)
				}
			}
		}
	default:
		p.followed[v] = true
	}
}

// followCell adds the variable at addr to the plan, if it is one that can be followed.
func (p *Plan) followCell(addr ssa.Value) bool {
	if !p.isCell(addr) {
		return false
	}
	if !p.followed[addr] {
		p.followed[addr] = true
		for use := range trace.Uses(addr) {
			if store, ok := use.(*ssa.Store); ok && p.bodies[store.Parent()] != nil {
				p.follow(store.Val)
			}
		}
	}
	return true
}

// isCell reports whether addr is a variable whose every change the walk can see.
func (p *Plan) isCell(addr ssa.Value) bool {
	if _, ok := addr.(*ssa.Alloc); !ok {
		return false
	}
	if _, ok := p.cells[addr]; !ok {
		l := p.Layout(trace.Pointee(addr))
		p.cells[addr] = len(l) > 0 &&
			!slices.ContainsFunc(slices.Collect(trace.Uses(addr)), func(use ssa.Instruction) bool { return p.leaks(addr, use) })
	}
	return p.cells[addr]
}

// leaks reports whether use lets the variable at addr change behind the walk's back.
func (p *Plan) leaks(addr ssa.Value, use ssa.Instruction) bool {
	switch use := use.(type) {
	case *ssa.UnOp:
		return false
	case *ssa.Store:
		_, local := trace.Cell(use.Addr).(*ssa.Alloc)
		return trace.Cell(use.Addr) != addr && !(local && p.IsCore(addr))
	case *ssa.FieldAddr, *ssa.Call, *ssa.Defer, *ssa.Return, *ssa.Phi, *ssa.BinOp:
		return !p.IsCore(addr)
	case *ssa.MakeInterface:
		return !p.IsCore(addr) || !isArgument(use) && !p.Layout(use.Type()).IsTagged()
	}
	return true
}

// HasLeaves reports whether field is among the leaves of its struct.
func (p *Plan) HasLeaves(field *ssa.FieldAddr) bool {
	_, n := p.Span(trace.Pointee(field.X), field.Field)
	return n > 0
}

// IsCore reports whether v is followed whatever it is used for.
func (p *Plan) IsCore(v ssa.Value) bool { return p.Layout(v.Type()).IsCore() }

// Tracks reports whether the walk has leaves for the register or cell v.
func (p *Plan) Tracks(v ssa.Value) bool {
	if _, ok := v.(*ssa.Alloc); ok {
		return (p.followed[v] || p.Layout(trace.Pointee(v)).IsCore()) && p.isCell(v)
	}
	_, param := v.(*ssa.Parameter)
	return p.followed[v] || param && p.IsCore(v)
}

// SetsOuterFlag reports whether store sets a flag that outlives the function,
// as one would to pass on a requeue that cannot be returned.
func (p *Plan) SetsOuterFlag(store *ssa.Store) bool {
	if l := p.Layout(store.Val.Type()); len(l) != 1 || !l[0].Decides() {
		return false
	}
	if variable := trace.VariableAt(store.Addr); variable != nil && p.bodies[variable.Parent()] != nil {
		return false
	}
	_, computed := store.Val.(*ssa.Phi)
	field, ok := store.Addr.(*ssa.FieldAddr)
	if ok && p.HasLeaves(field) && p.Layout(field.X.Type())[0].In >= domain.InCarrier {
		return false // the carrier's conversion says what it means
	}
	return computed || !p.Own.HasResult() || ok && p.IsCore(field.X)
}
