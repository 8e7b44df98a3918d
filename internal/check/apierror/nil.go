package apierror

import (
	"cmp"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/domain"
	"github.com/reconcilelint/reconcilelint/internal/interp"
	"github.com/reconcilelint/reconcilelint/internal/model"
	"github.com/reconcilelint/reconcilelint/internal/plan"
	"github.com/reconcilelint/reconcilelint/internal/trace"
)

// A Nil is an error that is nil, where the code takes it for a failure.
type Nil struct {
	Pos   token.Pos // of the wrap, the return, the comparison or the log call
	Use   Use
	Var   string  // that holds the nil, or is tested
	By    string  // the function that wraps it
	Meant APICall // whose error it stands in for, if any; it need not be a call to the API
	Other string  // the variable that holds that error, if any
	// Return is one that reports success for it.
	Return token.Pos
	// Requeues says that the function never ends in plain success afterwards.
	Requeues bool
	// Defensive says that nothing shows that its branch is ever taken.
	Defensive bool
}

// A Use is what is done with a nil error.
type Use uint8

const (
	Wrapped Use = iota
	Returned
	Tested
	Printed
)

// findNils looks at errors from any source.
func (c *checker) findNils() {
	if c.Own.Err < 0 {
		return
	}
	mayFail := make(map[ssa.Instruction]bool) // of each wrap, log call and return that some path reaches
	reached := make(map[*ssa.BasicBlock]bool)
	for _, n := range c.Nodes {
		reached[n.At.Block] = true
	}
	for _, m := range c.Marks(interp.Called) {
		if call := c.Call(m.Instr); call.Role == model.Wrap || printedError(call) != nil {
			mayFail[m.Instr] = mayFail[m.Instr] || m.Value.May != domain.Zero
		}
	}
	for _, e := range c.Exits {
		mayFail[e.Return] = mayFail[e.Return] || e.ErrAtReturn.May != domain.Zero || !e.Done && !c.Own.CarriesError()
	}
	for _, fn := range c.Funcs() {
		for _, block := range fn.Blocks {
			if !reached[block] {
				continue
			}
			c.checkTest(block, reached)
			for _, instr := range block.Instrs {
				if fails, seen := mayFail[instr]; !seen || fails {
					continue
				}
				switch ret, returns := instr.(*ssa.Return); {
				case returns:
					c.checkReturn(ret)
				case c.Call(instr).Role == model.Wrap:
					c.checkWrap(c.Call(instr))
				default:
					c.checkLog(c.Call(instr))
				}
			}
		}
	}
}

// checkWrap is given a wrap whose error is always nil.
//
//	if len(secret.Data) == 0 { return errors.Wrap(err, "the Secret is empty") }
func (c *checker) checkWrap(wrap *plan.Call) {
	block := wrap.Instr.Block()
	i := slices.IndexFunc(wrap.Operands, func(v ssa.Value) bool { return model.IsError(v.Type()) })
	// At the end of the work, or with no message, it is a way to write nil.
	if i < 0 || len(wrap.Args) < 2 || !trace.IsArm(block) || trace.FollowsIf(block) {
		return
	}
	variable := readVariable(wrap.Operands[i])
	if variable == nil || slices.ContainsFunc(block.Preds, func(pred *ssa.BasicBlock) bool { return c.tests(pred, variable) }) {
		return
	}
	found := Nil{Pos: wrap.Pos(), Use: Wrapped, Var: trace.VariableName(variable), By: wrap.Name, Defensive: c.isDefensive(block)}
	if ret, ok := block.Instrs[len(block.Instrs)-1].(*ssa.Return); ok {
		if c.alwaysRequeues(ret) {
			return // it is retried all the same
		}
		found.Return = ret.Pos()
	}
	if other, _ := c.enclosingFailure(block); other != nil {
		c.setMeant(&found, other)
	}
	c.faults.Nils = append(c.faults.Nils, found)
}

// alwaysRequeues reports whether every path to ret returns a Result that asks for another pass.
func (c *checker) alwaysRequeues(ret *ssa.Return) bool {
	return ret.Parent() == c.Func && c.Own.HasResult() && !c.Own.CarriesError() &&
		!slices.ContainsFunc(c.Exits, func(e *interp.Exit) bool { return e.Return == ret && e.Done })
}

// checkReturn is given a return whose error is always nil.
//
//	if mountErr := mount(); mountErr != nil { return err }
func (c *checker) checkReturn(ret *ssa.Return) {
	variable := readVariable(returned(ret))
	if c.Own.CarriesError() {
		variable = readVariable(carriedError(trace.ResultStore(ret, c.Own.Result)))
	}
	other, failed := c.enclosingFailure(ret.Block())
	switch {
	case variable == nil || other == nil || readVariable(other) == variable || trace.VariableName(variable) == "":
	case trace.ResultStore(ret, len(ret.Results)-1) == nil: // a bare return names no variable
	case trace.FollowsIf(failed), isAssignedUnder(failed, variable): // it has fallen back on something else
	default:
		found := Nil{Pos: ret.Pos(), Use: Returned, Var: trace.VariableName(variable), Return: ret.Pos()}
		c.setMeant(&found, other)
		c.faults.Nils = append(c.faults.Nils, found)
	}
}

// carriedError returns the error in the carrier that store, which may be nil, returns:
// a field of its literal, or an argument of its constructor.
func carriedError(store *ssa.Store) ssa.Value {
	if store == nil {
		return nil
	}
	var parts []ssa.Value
	switch v := trace.Unbox(store.Val); v := cmp.Or(trace.Loaded(v), v).(type) {
	case *ssa.Call:
		parts = v.Call.Args
	case *ssa.Alloc:
		if s, ok := trace.Pointee(v).Underlying().(*types.Struct); ok && trace.IsCompositeLiteral(v) {
			for field := range s.Fields() {
				parts = append(parts, trace.FieldValue(v, field.Name()))
			}
		}
	}
	if i := slices.IndexFunc(parts, func(v ssa.Value) bool { return v != nil && model.IsError(v.Type()) }); i >= 0 {
		return parts[i]
	}
	return nil
}

func isAssignedUnder(arm *ssa.BasicBlock, variable *ssa.Alloc) bool {
	for use := range trace.Uses(variable) {
		// "return err" assigns a named result to itself.
		if store, ok := use.(*ssa.Store); ok && trace.Dominates(arm, store.Block()) && readVariable(store.Val) != variable {
			return true
		}
	}
	return false
}

// checkTest looks for a test of an older error straight after a call that makes a new one.
//
//	if createErr := create(); err != nil { return createErr }
func (c *checker) checkTest(block *ssa.BasicBlock, reached map[*ssa.BasicBlock]bool) {
	err, failed := nilTest(block)
	variable := readVariable(err)
	// if firstErr != nil && secondErr != nil {
	if variable == nil || failed != block.Succs[0] || trace.ContinuesCondition(failed) {
		return
	}
	// Nothing but the assignment of its results lies between the call and the test.
	var call *plan.Call
	for _, instr := range slices.Backward(block.Instrs[:max(0, slices.Index(block.Instrs, err.(ssa.Instruction)))]) {
		if store, ok := instr.(*ssa.Store); ok && trace.Cell(store.Addr) == variable {
			return
		}
		if call = c.Call(instr); call != nil {
			break
		}
	}
	if call == nil || call.Register() == nil || call.Inline != nil || !returnsError(call) || len(call.Captures) > 0 ||
		call.Role != model.Unknown && !call.Role.CallsAPI() {
		return
	}
	fresh := variableOf(call)
	switch outer, _ := c.enclosingFailure(block); {
	case readVariable(outer) == variable && c.logsAndGoesOn(failed) && len(block.Succs[1].Preds) > 1: // the test always holds, so the new error is always logged
	case errorOf(call) == nil && reached[failed]:
	case errorOf(call) != nil && (fresh == nil || !onlyUsedUnder(failed, fresh) || reached[failed] && isReadUnder(failed, variable)):
	default:
		c.faults.Nils = append(c.faults.Nils, Nil{
			Pos: trace.Condition(block).Pos(), Use: Tested, Var: trace.VariableName(variable), Other: trace.VariableName(fresh),
			Meant: APICall{Pos: call.Pos(), Callee: call.Name},
		})
	}
}

// onlyUsedUnder reports whether variable is declared just before arm, and read only there.
func onlyUsedUnder(arm *ssa.BasicBlock, variable *ssa.Alloc) bool {
	for use := range trace.Uses(variable) {
		if _, store := use.(*ssa.Store); !store && !trace.Dominates(arm, use.Block()) {
			return false
		}
	}
	return trace.VariableName(variable) != "" && len(arm.Preds) == 1
}

func isReadUnder(arm *ssa.BasicBlock, variable *ssa.Alloc) bool {
	for use := range trace.Uses(variable) {
		if _, load := use.(*ssa.UnOp); load && trace.Dominates(arm, use.Block()) {
			return true
		}
	}
	return false
}

// tests reports whether block branches on the error in variable.
func (c *checker) tests(block *ssa.BasicBlock, variable *ssa.Alloc) bool {
	var reads func(v ssa.Value) bool
	reads = func(v ssa.Value) bool {
		instr, ok := v.(ssa.Instruction)
		return readVariable(v) == variable || ok && trace.Loaded(v) == nil && instr.Block() == block &&
			slices.ContainsFunc(instr.Operands(nil), func(operand *ssa.Value) bool { return *operand != nil && reads(*operand) })
	}
	cond := trace.Condition(block)
	_, phi := cond.(*ssa.Phi)
	return cond != nil && (phi || reads(cond))
}

// setMeant notes that n stands in for the error v.
func (c *checker) setMeant(n *Nil, v ssa.Value) {
	n.Other = trace.VariableName(readVariable(v))
	switch made := c.callOf(v); {
	case made == nil:
	case made.Role == model.IgnoreReason:
		c.setMeant(n, made.Args[0])
	default:
		n.Meant = APICall{Pos: made.Pos(), Callee: made.Name}
	}
}

// callOf returns the call that has just made the error v, or nil.
func (c *checker) callOf(v ssa.Value) *plan.Call {
	if made := trace.CallOf(v); made != nil {
		return c.Call(made)
	}
	return nil
}
