package trace

import (
	"go/token"
	"strconv"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/model"
)

// Condition returns the value that block branches on, or nil.
func Condition(block *ssa.BasicBlock) ssa.Value {
	if branch, ok := block.Instrs[len(block.Instrs)-1].(*ssa.If); ok {
		return branch.Cond
	}
	return nil
}

// A Subject is something reached from a variable by fields, getters and len,
// such as len(app.Spec.Items).
type Subject struct {
	Variable ssa.Value
	path     string
}

// A Claim says that a subject is equal to a constant, or that it is not.
type Claim struct {
	Subject  Subject
	constant string
	equal    bool
}

// Not returns the opposite of c.
func (c Claim) Not() Claim { return Claim{c.Subject, c.constant, !c.equal} }

// Contradicts reports whether c and d cannot both hold.
func (c Claim) Contradicts(d Claim) bool {
	return c == d.Not() || c.Subject == d.Subject && c.equal && d.equal && c.constant != d.constant
}

// ClaimOf returns the claim that holds just when cond is true, if there is one.
func ClaimOf(cond ssa.Value) (Claim, bool) {
	switch cond := cond.(type) {
	case *ssa.UnOp:
		if cond.Op == token.NOT {
			claim, ok := ClaimOf(cond.X)
			return claim.Not(), ok
		}
	case *ssa.BinOp:
		return comparison(cond)
	}
	subject, ok := subjectOf(cond)
	return Claim{subject, "true", true}, ok
}

func comparison(cond *ssa.BinOp) (Claim, bool) {
	subject, ok := subjectOf(cond.X)
	y, constant := cond.Y.(*ssa.Const)
	if !ok || !constant {
		return Claim{}, false
	}
	claim := Claim{Subject: subject, equal: cond.Op == token.EQL}
	if y.Value != nil {
		claim.constant = y.Value.ExactString()
	}
	if claim.constant == "false" {
		claim = Claim{subject, "true", !claim.equal}
	}
	call, _ := cond.X.(*ssa.Call)
	notEmpty := call != nil && IsBuiltin(&call.Call, "len") && cond.Op == token.GTR && claim.constant == "0"
	return claim, cond.Op == token.EQL || cond.Op == token.NEQ || notEmpty
}

func subjectOf(v ssa.Value) (Subject, bool) {
	var path string
	for {
		switch x := Cell(v).(type) {
		case *ssa.Alloc, *ssa.Global:
			return Subject{x, path}, path != "*" // a bare variable may have been assigned since
		case *ssa.UnOp:
			if x.Op != token.MUL {
				return Subject{}, false
			}
			v, path = x.X, "*"+path
		case *ssa.FieldAddr:
			v, path = x.X, "."+strconv.Itoa(x.Field)+path
		case *ssa.Call:
			name, operand := getter(&x.Call)
			if operand == nil {
				return Subject{}, false
			}
			v, path = operand, "."+name+path
		default:
			return Subject{}, false
		}
	}
}

// getter returns the name and operand of a call that gives the same answer each time.
func getter(call *ssa.CallCommon) (string, ssa.Value) {
	if call.IsInvoke() && model.IsGetter(call.Method) {
		return call.Method.Name(), call.Value
	}
	if len(call.Args) != 1 {
		return "", nil
	}
	if fn := call.StaticCallee(); IsBuiltin(call, "len") || fn != nil && CalleeOf(fn).Func != nil && model.IsGetter(CalleeOf(fn).Func) {
		return call.Value.Name(), call.Args[0]
	}
	return "", nil
}
