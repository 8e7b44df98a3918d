package trace

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"
)

// This file recognises the code that go/ssa makes for a piece of syntax.
// No other reads the Comment of a block or a cell: go/ssa does not promise
// those, and a variable's is its name. builder_test.go pins each that is used.

// IsArm reports whether block runs only because of the condition before it,
// rather than being where two arms meet again.
func IsArm(block *ssa.BasicBlock) bool {
	switch block.Comment {
	case "if.then", "if.else", "switch.body": // a || b leads here twice
		return true
	}
	return ContinuesCondition(block) || len(block.Preds) == 1
}

// ContinuesCondition reports whether block tests the b of a && b or a || b.
func ContinuesCondition(block *ssa.BasicBlock) bool {
	return block.Comment == "cond.true" || block.Comment == "cond.false"
}

// FollowsIf reports whether block is the code after an if statement.
func FollowsIf(block *ssa.BasicBlock) bool { return block.Comment == "if.done" }

// IsLoopBody reports whether fn is the body of a range-over-func loop.
func IsLoopBody(fn *ssa.Function) bool {
	_, ok := fn.Syntax().(*ast.RangeStmt)
	return ok
}

// IsRangeIndex reports whether cell is the hidden index of a loop over a slice.
func IsRangeIndex(cell *ssa.Alloc) bool {
	return cell != nil && cell.Comment == "rangeindex" && !cell.Pos().IsValid()
}

// IsCompositeLiteral reports whether cell is where a T{...} is put together.
func IsCompositeLiteral(cell *ssa.Alloc) bool {
	return cell != nil && cell.Comment == "complit" && !isDeclared(cell)
}

// VariableName returns the name that the source gives to cell, or "".
func VariableName(cell *ssa.Alloc) string {
	if cell == nil || !isDeclared(cell) {
		return ""
	}
	return cell.Comment
}

func isDeclared(cell *ssa.Alloc) bool {
	declares := func(s *types.Scope) bool {
		obj := s.Lookup(cell.Comment)
		return obj != nil && obj.Pos() == cell.Pos()
	}
	scope := cell.Parent().Pkg.Pkg.Scope().Innermost(cell.Pos())
	if scope == nil {
		return false
	}
	// The variable of a type switch is declared anew in each case.
	return declares(scope) || slices.ContainsFunc(slices.Collect(scope.Children()), declares)
}

// Literal returns the stores that fill v, if v is a slice literal
// or the variable arguments of a call.
func Literal(v ssa.Value) ([]*ssa.Store, bool) {
	slice, ok := v.(*ssa.Slice)
	if !ok || literalOf(slice.X) != slice {
		return nil, false
	}
	var stores []*ssa.Store
	for _, use := range *slice.X.Referrers() {
		if elem, ok := use.(*ssa.IndexAddr); ok {
			for _, use := range *elem.Referrers() {
				if store, ok := use.(*ssa.Store); ok {
					stores = append(stores, store)
				}
			}
		}
	}
	return stores, true
}

// Fills returns the slice literal or the variable arguments that store sets an element of, or nil.
func Fills(store *ssa.Store) *ssa.Slice {
	if elem, ok := store.Addr.(*ssa.IndexAddr); ok {
		return literalOf(elem.X)
	}
	return nil
}

// literalOf returns the slice of array, if the array serves only to make it:
//
//	t0 = new [2]T
//	t1 = &t0[0]
//	*t1 = x
//	t2 = slice t0[:]
func literalOf(array ssa.Value) *ssa.Slice {
	if _, ok := array.(*ssa.Alloc); !ok {
		return nil
	}
	uses := *array.Referrers()
	slice, ok := uses[len(uses)-1].(*ssa.Slice)
	// A slice expression has the position of its bracket; a literal's is that of the array.
	if !ok || slice.High != nil || slice.Pos() != array.Pos() && slice.Pos() != token.NoPos {
		return nil
	}
	return slice
}

// IsVarargs reports whether v is the slice that a call makes of its variable arguments.
func IsVarargs(v ssa.Value) bool {
	slice, ok := v.(*ssa.Slice)
	return ok && !slice.Pos().IsValid() && literalOf(slice.X) == slice
}

// isMade reports whether slice is make([]T, n) for a constant n.
func isMade(slice *ssa.Slice) bool { return slice.High != nil && slice.Pos() == slice.X.Pos() }
