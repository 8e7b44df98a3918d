package trace

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"
)

// SameBasicKind reports whether a conversion from a to b keeps the sign and any constant.
func SameBasicKind(a, b types.Type) bool {
	x, ok := a.Underlying().(*types.Basic)
	y, ok2 := b.Underlying().(*types.Basic)
	return ok && ok2 && x.Info()&^types.IsUntyped == y.Info()&^types.IsUntyped
}

// ArrayLen returns the length of the array type t.
func ArrayLen(t types.Type) int { return int(t.Underlying().(*types.Array).Len()) }

// HasFixedLength reports whether a value of type t keeps its length, as a map or a channel does not.
func HasFixedLength(t types.Type) bool {
	switch t.Underlying().(type) {
	case *types.Slice, *types.Basic:
		return true
	}
	return false
}

// IsRead reports whether the value that a type assertion yields is used.
func IsRead(instr *ssa.TypeAssert) bool {
	return slices.ContainsFunc(*instr.Referrers(), func(use ssa.Instruction) bool {
		value, ok := use.(*ssa.Extract)
		return ok && value.Index == 0 && len(*value.Referrers()) > 0
	})
}
