package requeue

import (
	"cmp"
	"go/token"
	"go/types"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/domain"
	"github.com/reconcilelint/reconcilelint/internal/interp"
	"github.com/reconcilelint/reconcilelint/internal/model"
	"github.com/reconcilelint/reconcilelint/internal/trace"
)

// A Cause is the way in which a requeue is dropped.
type Cause uint8

const (
	NeverBound  Cause = iota // _, a bare call, go or defer
	NotReturned              // none of the below
	OnlyOnError
	Overwritten
	OverwrittenInLoop
	OverwrittenInDefer
	Shadowed
	OnlyLogged
	WrongField
	Tested
	Flattened // the error that asks for it is wrapped in a way that hides it
)

// diagnose says how the requeue from o is dropped on the given path.
func (c *checker) diagnose(o *interp.Origin, path *witness) Drop {
	d := Drop{
		Pos: o.Pos(), Callee: o.Target.Name, Made: o.Made[0], Cause: NotReturned,
		Return: path.exit.Return.Pos(), Untested: path.exit.Err.May != domain.Zero, HasResult: c.Own.HasResult(),
	}
	assignment := o.Assignment
	if o.Is(interp.Received) {
		t := o.Target
		d.Carried, d.Doubtful = t.HasCarrier(), o.Escapes && isConstructor(o.Call.Signature())
		d.Foreign = t.In >= domain.InLoose && t.HasResult() && d.HasResult && !types.Identical(t.Sig.Results().At(t.Result).Type(), c.Own.Sig.Results().At(c.Own.Result).Type())
		d.Field = t.FieldName(t.Asking(o.Outcome.Value))
		if o.Call.Discards(t, o.Outcome) {
			d.Cause, d.Fails, d.Requeues = NeverBound, o.Fails, path.requeues
			return d
		}
		if result := o.Call.Result(t.Result); t.HasResult() && result != nil {
			assignment = bindingOf(result)
		}
	}
	var variable *ssa.Alloc
	if assignment != nil {
		variable = trace.VariableAt(assignment.Addr)
		d.Var = trace.VariableName(variable)
	}

	first := make(map[interp.MarkKind]token.Pos)
	assigned := o.Is(interp.Written)
	for _, m := range path.marks {
		store, _ := m.Instr.(*ssa.Store)
		switch {
		case m.Kind == interp.Stored && variable != nil && (trace.VariableAt(store.Addr) == variable || c.overwritesReturned(store, variable, path.exit.Return)):
			if store == assignment && !assigned {
				assigned = true
				continue
			}
			untested := !first[interp.Tested].IsValid() && !first[interp.TestedOtherField].IsValid()
			if cause := c.overwrite(assignment, store); cause == OverwrittenInDefer || untested && store.Pos() != path.exit.Return.Pos() {
				d.Cause, d.At = cause, store.Pos()
				d.Doubtful = d.Doubtful || cause == OverwrittenInDefer && !d.Made.At.IsValid() && c.isOutOfView(store.Val)
				return d
			}
		case isTestOf(o, m) && o.Is(interp.Received) && o.Target.HasCarrier():
			first[interp.Tested] = cmp.Or(first[interp.Tested], positionOf(m.Instr))
		case m.Origin == o && m.Instr != nil && first[m.Kind] == token.NoPos:
			first[m.Kind] = positionOf(m.Instr)
		}
	}
	switch {
	case first[interp.Tested].IsValid():
		d.Cause, d.At = Tested, first[interp.Tested]
	case first[interp.TestedOtherField].IsValid():
		d.Cause, d.At = WrongField, first[interp.TestedOtherField]
	case variable != nil && c.isShadow(variable, path.exit.Return):
		d.Cause = Shadowed
	case variable != nil && o.Is(interp.Received) && c.errorReturn(assignment, variable) != nil:
		d.Cause, d.At = OnlyOnError, c.errorReturn(assignment, variable).Pos()
	case first[interp.Logged].IsValid():
		d.Cause, d.At = OnlyLogged, first[interp.Logged]
	}
	return d
}

// isConstructor reports whether sig makes its one result of a delay alone, so that a call is as good as a literal.
func isConstructor(sig *types.Signature) bool {
	return sig.Recv() == nil && sig.Params().Len() == 1 && sig.Results().Len() == 1 && model.IsDuration(sig.Params().At(0).Type())
}

// isOutOfView reports whether v comes from a method that only importers implement.
func (c *checker) isOutOfView(v ssa.Value) bool {
	call := trace.CallOf(v)
	return call != nil && call.Call.IsInvoke() && len(c.Call(call).Callees) == 0
}

// overwritesReturned reports whether store is a deferred write to the result that ret has set from variable.
func (c *checker) overwritesReturned(store *ssa.Store, variable *ssa.Alloc, ret *ssa.Return) bool {
	return c.IsDeferred(store) && c.returned(ret) == variable &&
		ssa.Value(trace.VariableAt(store.Addr)) == trace.Loaded(ret.Results[c.Own.Result])
}

func (c *checker) overwrite(assignment, store *ssa.Store) Cause {
	switch {
	case store == assignment:
		return OverwrittenInLoop
	case c.IsDeferred(store) && !c.IsDeferred(assignment):
		return OverwrittenInDefer
	}
	return Overwritten
}

// positionOf returns a place for instr, which for a branch is that of its condition.
func positionOf(instr ssa.Instruction) token.Pos {
	if branch, ok := instr.(*ssa.If); ok {
		if addr := trace.Loaded(branch.Cond); addr != nil && !branch.Cond.Pos().IsValid() {
			return addr.Pos()
		}
		return branch.Cond.Pos()
	}
	return instr.Pos()
}

// bindingOf returns the store that puts result in a variable, or nil.
func bindingOf(result ssa.Value) *ssa.Store {
	for _, use := range *result.Referrers() {
		if store, ok := use.(*ssa.Store); ok {
			return store
		}
	}
	return nil
}

// returned returns the variable whose Result ret gives back, or nil.
func (c *checker) returned(ret *ssa.Return) *ssa.Alloc {
	if ret.Parent() != c.Func || !c.Own.HasResult() {
		return nil
	}
	cell := trace.Loaded(ret.Results[c.Own.Result])
	if store := trace.ResultStore(ret, c.Own.Result); store != nil && store.Pos() == ret.Pos() {
		cell = store.Val
		if load := trace.Loaded(cell); load != nil {
			cell = load
		}
		if load := trace.Loaded(cell); load != nil { // return *result
			cell = load
		}
	}
	return trace.VariableAt(cell)
}

// isShadow reports whether ret returns another variable of the same name.
func (c *checker) isShadow(variable *ssa.Alloc, ret *ssa.Return) bool {
	outer := c.returned(ret)
	return outer != nil && variable != nil && outer.Comment == variable.Comment && outer.Pos() < variable.Pos() &&
		trace.VariableName(outer) != "" && trace.VariableName(variable) != ""
}

// errorReturn returns the return of variable in the branch for the error
// that follows its assignment, or nil.
func (c *checker) errorReturn(assignment *ssa.Store, variable *ssa.Alloc) *ssa.Return {
	block := assignment.Block()
	test, ok := trace.Condition(block).(*ssa.BinOp)
	if !ok || test.Op != token.NEQ || !types.IsInterface(test.X.Type()) || !c.Layout(test.X.Type()).IsError() {
		return nil
	}
	return c.returnIn(block.Succs[0], variable)
}

// returnIn finds a return of variable in the branch that starts at block.
func (c *checker) returnIn(block *ssa.BasicBlock, variable *ssa.Alloc) *ssa.Return {
	if !trace.IsArm(block) {
		return nil
	}
	for work := []*ssa.BasicBlock{block}; len(work) > 0; work = work[1:] {
		instrs := work[0].Instrs
		if ret, ok := instrs[len(instrs)-1].(*ssa.Return); ok && c.returned(ret) == variable {
			return ret
		}
		work = append(work, work[0].Dominees()...)
	}
	return nil
}
