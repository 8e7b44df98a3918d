package apierror

import (
	"cmp"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/model"
	"github.com/reconcilelint/reconcilelint/internal/plan"
	"github.com/reconcilelint/reconcilelint/internal/trace"
)

// This file reads the code around an error, where the graph does not keep enough of it.

func isNil(v ssa.Value) bool {
	c, ok := v.(*ssa.Const)
	return ok && c.IsNil()
}

// errorOf returns the error that s returns last, or the carrier that holds it. It returns nil if that is never bound.
func errorOf(s *plan.Call) ssa.Value {
	switch {
	case isCarried(s):
		return s.Result(s.Targets[0].Result)
	case !returnsError(s):
		return nil
	}
	return s.Result(s.Signature().Results().Len() - 1)
}

func isCarried(s *plan.Call) bool { return len(s.Targets) > 0 && s.Targets[0].CarriesError() }

func returnsError(s *plan.Call) bool {
	results := s.Signature().Results()
	return results.Len() > 0 && model.IsError(results.At(results.Len()-1).Type())
}

// variableOf returns the variable that the error of s is assigned to, or nil.
func variableOf(s *plan.Call) *ssa.Alloc {
	if err := errorOf(s); err != nil {
		for _, use := range *err.Referrers() {
			if store, ok := use.(*ssa.Store); ok {
				variable, _ := trace.Cell(store.Addr).(*ssa.Alloc)
				return variable
			}
		}
	}
	return nil
}

// readVariable returns the variable that v is read from, or nil.
func readVariable(v ssa.Value) *ssa.Alloc {
	variable, _ := trace.Cell(trace.Loaded(v)).(*ssa.Alloc)
	return variable
}

// nilTest returns the error that block compares with nil, and the arm for one that is not.
func nilTest(block *ssa.BasicBlock) (err ssa.Value, failed *ssa.BasicBlock) {
	test, ok := trace.Condition(block).(*ssa.BinOp)
	switch {
	case !ok || !isNil(test.Y) || !model.IsError(test.X.Type()):
		return nil, nil
	case test.Op == token.NEQ:
		return test.X, block.Succs[0]
	}
	return test.X, block.Succs[1]
}

// returned returns what ret gives as its error, before any deferred call runs.
func returned(ret *ssa.Return) ssa.Value {
	last := len(ret.Results) - 1
	if last < 0 || !model.IsError(ret.Results[last].Type()) {
		return nil
	}
	if store := trace.ResultStore(ret, last); store != nil {
		return store.Val
	}
	return ret.Results[last]
}

// namesAnother reports whether the error of ret is written as another variable than that of call.
func namesAnother(ret *ssa.Return, call *plan.Call) bool {
	named := readVariable(returned(ret))
	return named != nil && named != variableOf(call) && trace.VariableName(named) != "" && trace.ResultStore(ret, len(ret.Results)-1) != nil
}

// returnsOnlyNil reports whether ret is "return nil, nil", which tells callers of no failure.
func returnsOnlyNil(ret *ssa.Return) bool {
	for i := range ret.Results {
		store := trace.ResultStore(ret, i)
		if store == nil || !isNil(store.Val) {
			return false
		}
	}
	return true
}

// deferredWrite returns where a deferred call sets the error that ret returns, if one does.
// Of several places it prefers one that sets nil.
func (c *checker) deferredWrite(ret *ssa.Return) token.Pos {
	if returned(ret) == nil {
		return token.NoPos
	}
	var found token.Pos
	for use := range trace.Uses(trace.Loaded(ret.Results[len(ret.Results)-1])) {
		if _, load := use.(*ssa.UnOp); load || !c.IsDeferred(use) {
			continue
		}
		if store, ok := use.(*ssa.Store); ok && isNil(store.Val) {
			return store.Pos()
		}
		found = cmp.Or(found, use.Pos())
	}
	return found
}

// onlyLogs reports whether s does nothing with its arguments but print them, or send them as an Event.
func onlyLogs(s *plan.Call) bool {
	if s.Role != model.Unknown || !model.IsPrintLike(s.Signature()) {
		return s.Role == model.Log
	}
	// conditions.MarkFalse(app, ready, "Failed", "%v", err) has the shape of a logger.
	params := s.Signature().Params()
	return len(s.Effects.Accesses) == 0 && (params.Len() < 2 || model.ObjectName(trace.Unbox(s.Args[len(s.Args)-params.Len()]).Type()) == "")
}

// makesText reports whether s is to a helper that returns only a string.
func makesText(s *plan.Call) bool {
	results := s.Signature().Results()
	return s.Targets != nil && results.Len() == 1 && types.Identical(results.At(0).Type(), types.Typ[types.String])
}

// acts reports whether block, which lies in the branch for an error, does more than log:
// whatever it records or tries may be the way in which the error is dealt with.
func (c *checker) acts(block *ssa.BasicBlock) bool {
	acts, ok := c.acting[block]
	if !ok {
		acts = slices.ContainsFunc(block.Instrs, c.isAction)
		c.acting[block] = acts
	}
	return acts
}

func (c *checker) isAction(instr ssa.Instruction) bool {
	switch instr := instr.(type) {
	case *ssa.MapUpdate:
		_, literal := instr.Map.(*ssa.MakeMap)
		return !literal
	case *ssa.Send, *ssa.Go, *ssa.Select:
		return true
	case *ssa.Store:
		variable := trace.VariableAt(instr.Addr)
		switch {
		case trace.Fills(instr) != nil, variable != nil && variable.Block() == instr.Block():
			return false
		case variable == nil:
			return true
		}
		// An error that is wrapped is followed, and so are the results of a return.
		_, returns := instr.Block().Instrs[len(instr.Block().Instrs)-1].(*ssa.Return)
		return !model.IsError(instr.Val.Type()) && !(returns && variable.Parent() == instr.Parent()) && !trace.IsRangeIndex(variable)
	case *ssa.Call:
		s := c.Call(instr)
		switch {
		case onlyLogs(s), s.IsBuiltin() && !trace.IsBuiltin(s.CallCommon, "delete"):
			return false
		case s.Role == model.Unknown && s.Signature().Results().Len() == 0:
			return !model.IsBookkeeping(trace.Named(s.CallCommon))
		}
		return s.Role == model.Sleep || s.Inline != nil || s.IsOperation() || !s.Effects.IsEmpty() || len(*instr.Referrers()) == 0 && s.Role == model.Unknown
	}
	return false
}

// isRetry reports whether the loop around call ends once the call succeeds. The branch tests its error.
func isRetry(call ssa.Instruction, branch *ssa.If) bool {
	for header := call.Block(); header != nil && branch != nil; header = header.Idom() {
		if body := trace.Loop(header); body[call.Block()] {
			err, failed := nilTest(branch.Block())
			return err == nil || slices.ContainsFunc(branch.Block().Succs, func(succ *ssa.BasicBlock) bool { return succ != failed && !body[succ] })
		}
	}
	return false
}

// isJudgedByValue reports whether what call gives is tested for its zero straight away, in place of its error:
//
//	span, err := startSpan(app)
//	if span != nil { ... }
func (c *checker) isJudgedByValue(call *plan.Call) bool {
	test, ok := trace.Condition(call.Instr.Block()).(*ssa.BinOp)
	if !ok || c.Layout(test.X.Type()).IsCore() || c.callOf(test.X) != call {
		return false
	}
	zero, ok := test.Y.(*ssa.Const)
	return ok && (zero.IsNil() || zero.Value != nil && zero.Value.ExactString() == `""`)
}

// isOnlyLogged reports whether the text v goes to nothing but loggers and new errors.
func (c *checker) isOnlyLogged(v ssa.Value) bool {
	only := true
	trace.Flow(v, func(use ssa.Instruction, _ ssa.Value) {
		switch use := use.(type) {
		case *ssa.Store:
			only = only && trace.Fills(use) != nil && c.isOnlyLogged(trace.Fills(use))
		case *ssa.BinOp:
			only = only && use.Op == token.ADD && c.isOnlyLogged(use)
		default:
			s := c.Call(use)
			only = only && s != nil && (onlyLogs(s) || s.Role == model.NewError || s.Role == model.FormatError)
		}
	})
	return only
}

// isSent reports whether err, which may be nil, goes into a channel. As an any, it is lost to the graph.
func isSent(err ssa.Value) (sent bool) {
	if err != nil {
		trace.Flow(err, func(use ssa.Instruction, _ ssa.Value) {
			_, sends := use.(*ssa.Send)
			sent = sent || sends
		})
	}
	return sent
}

// isCallback reports whether fn is a literal that is given straight to a call, in a function that returns an error.
// One with no parameters is rather a job for later.
func isCallback(fn *ssa.Function) bool {
	if fn.Parent() == nil || len(fn.Params) == 0 || !slices.ContainsFunc(slices.Collect(fn.Parent().Signature.Results().Variables()), func(v *types.Var) bool { return model.IsError(v.Type()) }) {
		return false
	}
	return slices.ContainsFunc(*fn.Referrers(), func(made ssa.Instruction) bool {
		closure, ok := made.(*ssa.MakeClosure)
		return ok && !slices.ContainsFunc(*closure.Referrers(), func(use ssa.Instruction) bool {
			_, call := use.(*ssa.Call)
			_, conversion := use.(*ssa.ChangeType)
			return !call && !conversion
		})
	})
}
