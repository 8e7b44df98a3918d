package flow

import (
	"go/token"
	"go/types"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/plan"
	"github.com/reconcilelint/reconcilelint/internal/summary"
	"github.com/reconcilelint/reconcilelint/internal/trace"
)

// diagnose says how the requeue from o is dropped on the given path.
func (w *walker) diagnose(o *origin, path *witness) Drop {
	d := Drop{
		Pos: o.pos(), Callee: o.callee, Made: o.made[0], Cause: NotReturned,
		Return: path.ret.Pos(), Untested: path.untested, HasResult: w.Own.HasResult(),
	}
	assignment := o.assignment
	if o.is(received) {
		t := targetOf(o.site, o.outcome)
		d.Field = t.FieldName(t.Asking(o.outcome.Value))
		result := o.site.Result(t.Result)
		if result == nil {
			d.Cause = NeverBound
			return d
		}
		assignment = bindingOf(result)
	}
	var variable *ssa.Alloc
	if assignment != nil {
		variable = trace.VariableAt(assignment.Addr)
		d.Var = trace.VariableName(variable)
	}

	first := make(map[markKind]token.Pos)
	assigned := o.is(written)
	for _, m := range path.marks {
		store, _ := m.instr.(*ssa.Store)
		switch {
		case m.kind == stored && variable != nil && (trace.VariableAt(store.Addr) == variable || w.overwritesReturned(store, variable, path.ret)):
			if store == assignment && !assigned {
				assigned = true
				continue
			}
			untested := !first[tested].IsValid() && !first[testedOther].IsValid()
			if cause := w.overwrite(assignment, store); cause == OverwrittenInDefer || untested && store.Pos() != path.ret.Pos() {
				d.Cause, d.At = cause, store.Pos()
				return d
			}
		case m.origin == o && m.instr != nil && first[m.kind] == token.NoPos:
			first[m.kind] = positionOf(m.instr)
		}
	}
	switch {
	case first[tested].IsValid():
		d.Cause, d.At = Tested, first[tested]
	case first[testedOther].IsValid():
		d.Cause, d.At = WrongField, first[testedOther]
	case variable != nil && w.isShadow(variable, path.ret):
		d.Cause = Shadowed
	case variable != nil && o.is(received) && w.errorReturn(assignment, variable) != nil:
		d.Cause, d.At = OnlyOnError, w.errorReturn(assignment, variable).Pos()
	case first[logged].IsValid():
		d.Cause, d.At = OnlyLogged, first[logged]
	}
	return d
}

// overwritesReturned reports whether store is a deferred write to the result that ret has set from variable.
func (w *walker) overwritesReturned(store *ssa.Store, variable *ssa.Alloc, ret *ssa.Return) bool {
	return w.IsDeferred(store) && w.returned(ret) == variable &&
		ssa.Value(trace.VariableAt(store.Addr)) == trace.Loaded(ret.Results[w.Own.Result])
}

func (w *walker) overwrite(assignment, store *ssa.Store) Cause {
	switch {
	case store == assignment:
		return OverwrittenInLoop
	case w.IsDeferred(store) && !w.IsDeferred(assignment):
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

func targetOf(s *plan.Call, o *summary.Outcome) plan.Target {
	for _, t := range s.Targets {
		for i := range t.Outcomes {
			if &t.Outcomes[i] == o {
				return t
			}
		}
	}
	panic("outcome of another call")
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

func (w *walker) noteDiscard(s *plan.Call) {
	if shape := w.Shape(s.Signature()); shape.HasResult() && !s.IsBuiltin() && s.Result(shape.Result) == nil {
		once(w, &w.events.Discards, s.Pos(), Discard{s.Pos(), s.Name})
	}
}

// returned returns the variable whose Result ret gives back, or nil.
func (w *walker) returned(ret *ssa.Return) *ssa.Alloc {
	if ret.Parent() != w.Func || !w.Own.HasResult() {
		return nil
	}
	cell := trace.Loaded(ret.Results[w.Own.Result])
	if store := trace.ResultStore(ret, w.Own.Result); store != nil && store.Pos() == ret.Pos() {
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
func (w *walker) isShadow(variable *ssa.Alloc, ret *ssa.Return) bool {
	outer := w.returned(ret)
	name := trace.VariableName(outer)
	return name != "" && name == trace.VariableName(variable) && outer.Pos() < variable.Pos()
}

// errorReturn returns the return of variable in the branch for the error
// that follows its assignment, or nil.
func (w *walker) errorReturn(assignment *ssa.Store, variable *ssa.Alloc) *ssa.Return {
	block := assignment.Block()
	test, ok := trace.Condition(block).(*ssa.BinOp)
	if !ok || test.Op != token.NEQ || !types.IsInterface(test.X.Type()) || !w.Layout(test.X.Type()).IsError() {
		return nil
	}
	return w.returnIn(block.Succs[0], variable)
}

// returnIn finds a return of variable in the branch that starts at block.
func (w *walker) returnIn(block *ssa.BasicBlock, variable *ssa.Alloc) *ssa.Return {
	if !trace.IsArm(block) {
		return nil
	}
	for work := []*ssa.BasicBlock{block}; len(work) > 0; work = work[1:] {
		instrs := work[0].Instrs
		if ret, ok := instrs[len(instrs)-1].(*ssa.Return); ok && w.returned(ret) == variable {
			return ret
		}
		work = append(work, work[0].Dominees()...)
	}
	return nil
}

func apiCall(s *plan.Call) APICall { return APICall{s.Pos(), s.Name} }
