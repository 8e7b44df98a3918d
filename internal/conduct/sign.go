package conduct

import (
	"go/constant"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/model"
	"github.com/reconcilelint/reconcilelint/internal/trace"
)

// A Sign is what the outcome of a test says about a part of an object.
type Sign struct {
	Input
	State State
	Key   Key // of an object that is Missing
}

// A State is what a part of an object is found to be.
type State uint8

const (
	Unset   State = iota // zero, nil, false or empty
	Set                  // anything else
	Short                // other than, or less than, what it is compared with
	Missing              // the whole object is not found
	Written              // the function that gives the verdict has updated some object
)

// awaited returns the change that would end s, if s says "not yet".
func (s Sign) awaited() (model.Change, bool) {
	switch {
	case s.State == Missing:
		return model.Created, true
	case s.Field == "Status":
		return model.StatusChanged, s.State != Set
	}
	return model.SpecChanged, s.Field == "Spec" && s.State == Set && model.IsPause(s.Leaf)
}

func (s Sign) isDeleting() bool { return s.Field == "DeletionTimestamp" && s.State == Set }
func (s Sign) isAlive() bool    { return s.Field == "DeletionTimestamp" && s.State == Unset }

func (s Sign) isUnsetStatus() bool { return s.isStatus() && s.State == Unset }

// matters reports whether s is, or may be at some call, one that is looked for.
func (s Sign) matters() bool {
	_, waits := s.awaited()
	return waits || s.State == Written || s.Field == "DeletionTimestamp" || s.Field == "Finalizers" ||
		s.Param > 0 && s.Field != "Spec" && (s.State != Set || model.IsPause(s.Leaf))
}

// A test is a condition with its outcome.
type test struct {
	cond  ssa.Value
	holds bool
}

// testsOf returns the tests that lead straight to block, or none if it can be reached in another way.
func testsOf(block *ssa.BasicBlock) []test {
	var tests []test
	for _, pred := range block.Preds {
		cond := trace.Condition(pred)
		if cond == nil {
			return nil
		}
		tests = append(tests, test{cond, pred.Succs[0] == block})
		if trace.ContinuesCondition(pred) && len(pred.Preds) == 1 && !slices.Contains(block.Preds, pred.Preds[0]) {
			tests = append(tests, testsOf(pred)...) // the a of a && b
		}
	}
	return tests
}

// testsError reports whether t is about an error.
func (t test) testsError() bool {
	switch cond := t.cond.(type) {
	case *ssa.BinOp:
		return model.IsError(cond.X.Type())
	case *ssa.Call:
		return len(cond.Call.Args) > 0 && model.IsError(cond.Call.Args[0].Type())
	}
	return false
}

// findsError reports whether t shows that a call has failed.
func (t test) findsError() bool {
	compare, ok := t.cond.(*ssa.BinOp)
	return t.testsError() && t.holds == (!ok || compare.Op == token.NEQ)
}

// nearest returns the last tests before block that show more than that a call has succeeded.
func nearest(block *ssa.BasicBlock) []test {
	const maxBlocks = 8
	for i := 0; block != nil && i < maxBlocks; block, i = block.Idom(), i+1 {
		tests := slices.DeleteFunc(testsOf(block), func(t test) bool { return t.testsError() && !t.findsError() })
		if len(tests) > 0 {
			return tests
		}
	}
	return nil
}

// signsOf returns what tests show, or else what their opposites do.
func (f *function) signsOf(tests []test, opposite bool) []Sign {
	var signs []Sign
	for _, t := range tests {
		signs = append(signs, f.signs(t.cond, t.holds != opposite)...)
	}
	return signs
}

// signs returns what it may mean that v is set, or that it is zero.
func (f *function) signs(v ssa.Value, set bool) []Sign {
	key := test{v, set}
	signs, ok := f.meanings[key]
	if !ok {
		f.meanings[key] = nil // for a loop
		for _, s := range f.readSigns(v, set) {
			if s.matters() && !slices.Contains(signs, s) {
				signs = append(signs, s)
			}
		}
		f.meanings[key] = signs
	}
	return signs
}

func (f *function) readSigns(v ssa.Value, set bool) []Sign {
	if model.IsError(v.Type()) {
		return nil
	}
	switch v := trace.Latest(v).(type) {
	case *ssa.Const, *ssa.Alloc, *ssa.MakeInterface:
		return nil
	case *ssa.BinOp:
		return f.compare(v, set)
	case *ssa.Phi:
		var signs []Sign
		for i, edge := range v.Edges {
			pred := v.Block().Preds[i]
			if c, ok := edge.(*ssa.Const); !ok {
				signs = append(signs, f.signs(edge, set)...)
			} else if cond := trace.Condition(pred); cond != nil && isSet(c) == set {
				signs = append(signs, f.signs(cond, pred.Succs[0] == v.Block())...)
			}
		}
		return signs
	case *ssa.Call:
		return f.verdict(v, 0, set)
	case *ssa.Extract:
		if call, ok := v.Tuple.(*ssa.Call); ok {
			return f.verdict(call, v.Index, set)
		}
		return nil
	case *ssa.UnOp:
		if v.Op == token.NOT {
			return f.signs(v.X, !set)
		}
		if cell, ok := trace.Cell(v.X).(*ssa.Alloc); ok {
			return f.variable(cell, set)
		}
	}
	return f.found(v, stateOf(set))
}

func stateOf(set bool) State {
	if set {
		return Set
	}
	return Unset
}

func isSet(c *ssa.Const) bool {
	switch {
	case c.Value == nil:
		return false
	case c.Value.Kind() == constant.Bool:
		return constant.BoolVal(c.Value)
	case c.Value.Kind() == constant.String:
		return constant.StringVal(c.Value) != ""
	}
	return constant.Sign(c.Value) != 0
}

// found returns the sign that v is in the given state, if v is a part of one object.
func (f *function) found(v ssa.Value, state State) []Sign {
	inputs := f.inputs(v)
	if len(inputs) != 1 || inputs[0].Class != Data {
		return nil
	}
	return []Sign{{Input: inputs[0], State: state}}
}

// variable goes by what is assigned to cell and, for a constant, by when it is.
func (f *function) variable(cell *ssa.Alloc, set bool) []Sign {
	var signs []Sign
	for _, use := range f.writesTo(cell) {
		if store, ok := use.(*ssa.Store); ok {
			signs = append(signs, f.assigned(store.Val, store.Block(), set, store.Block() != cell.Block())...)
		}
	}
	return signs
}

// assigned returns what it means that something is set or zero, which block gives the value v.
func (f *function) assigned(v ssa.Value, block *ssa.BasicBlock, set, conditional bool) []Sign {
	c, ok := v.(*ssa.Const)
	switch {
	case !ok:
		return f.signs(v, set)
	case !conditional:
		return nil
	case isSet(c) == set:
		return f.signsOf(nearest(block), false)
	case types.Identical(c.Type().Underlying(), types.Typ[types.Bool]) && isSet(c):
		// for _, c := range conditions { if c.Status == "True" { return true } }
		return f.signsOf(nearest(block), true)
	}
	return nil
}

func (f *function) compare(v *ssa.BinOp, holds bool) []Sign {
	x, y, op := v.X, v.Y, v.Op
	if !holds {
		op = map[token.Token]token.Token{
			token.EQL: token.NEQ, token.NEQ: token.EQL, token.LSS: token.GEQ, token.GEQ: token.LSS, token.GTR: token.LEQ, token.LEQ: token.GTR,
		}[op]
	}
	c, _ := y.(*ssa.Const)
	switch equality := op == token.EQL || op == token.NEQ; {
	case c != nil && equality && (!isSet(c) || c.Value.Kind() == constant.Bool):
		return f.signs(x, isSet(c) == (op == token.EQL))
	case c != nil && !isSet(c) && (op == token.LEQ || op == token.GTR):
		return f.signs(x, op == token.GTR)
	case c != nil && c.Value != nil && model.IsSetback(c.Value.ExactString()):
		return nil
	case op == token.LSS:
		return f.short(x)
	case op == token.GTR:
		return f.short(y)
	case op == token.NEQ:
		return append(f.short(x), f.short(y)...)
	}
	return nil
}

func (f *function) short(v ssa.Value) []Sign {
	// Such a test only picks an entry of a list.
	return slices.DeleteFunc(f.found(v, Short), func(s Sign) bool { return s.Leaf == "Type" || s.Leaf == "Name" || s.Leaf == "Reason" })
}

// verdict returns what it means that result i of instr is set or zero.
func (f *function) verdict(instr *ssa.Call, i int, set bool) []Sign {
	call := &instr.Call
	if trace.IsBuiltin(call, "len") {
		return f.signs(call.Args[0], set)
	}
	if fn := trace.Named(call); fn != nil {
		present, tells := model.ShowsPresence(fn)
		switch {
		case model.FieldReadBy(fn) != "":
			return f.found(instr, stateOf(set))
		case model.IsDeref(fn):
			if fallback, ok := call.Args[1].(*ssa.Const); ok && !isSet(fallback) {
				return f.signs(call.Args[0], set)
			}
		case tells:
			return f.signs(call.Args[0], set == present)
		case !f.Effects.HasBody(fn) && model.FieldTestedBy(fn) != nil:
			if inputs := f.inputs(trace.Args(call)[0], model.FieldTestedBy(fn)...); len(inputs) == 1 {
				return []Sign{{Input: inputs[0], State: stateOf(set)}}
			}
		}
	}
	callee, result, _ := f.resultOf(call, i)
	var signs []Sign
	for _, s := range map[bool][]Sign{false: result.IfZero, true: result.IfSet}[set] {
		if bound := f.bind(s.Input, call, callee); len(bound) == 1 && bound[0].Class == Data {
			signs = append(signs, Sign{bound[0], s.State, f.bindKey(s.Key, call, callee)})
		}
	}
	return signs
}

// A phase says whether the code at some place runs for an object that is being deleted.
type phase uint8

const (
	anyPhase phase = iota
	alive
	deleting
)

func (f *function) phaseOf(block *ssa.BasicBlock) phase {
	if block == nil {
		return anyPhase
	}
	p, ok := f.phases[block]
	if !ok {
		switch signs := f.signsOf(testsOf(block), false); {
		case slices.ContainsFunc(signs, Sign.isDeleting):
			p = deleting
		case slices.ContainsFunc(signs, Sign.isAlive):
			p = alive
		default:
			p = f.phaseOf(block.Idom())
		}
		f.phases[block] = p
	}
	return p
}
