package plan

import (
	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/domain"
	"github.com/reconcilelint/reconcilelint/internal/summary"
	"github.com/reconcilelint/reconcilelint/internal/trace"
)

// KeepZeros notes the nil in "return nil, err". That much of a helper's plain
// results is worth a fork: callers test them in place of the error.
func (p *Plan) KeepZeros(ret *ssa.Return, outputs []summary.Output) {
	i := 0
	for j, l := range p.Own.Results {
		if len(l) == 1 && l[0].Class == domain.PlainLeaf && storesZero(trace.ResultStore(ret, j)) {
			outputs[i].Value = domain.ZeroValue
		}
		i += len(l.Deep())
	}
}

// storesZero reports whether store zeroes a variable that no closure can change.
func storesZero(store *ssa.Store) bool {
	if store == nil {
		return false
	}
	cell, local := store.Addr.(*ssa.Alloc)
	c, constant := store.Val.(*ssa.Const)
	return local && !cell.Heap && constant && (c.Value == nil || domain.Constant(c.Value) == domain.ZeroValue)
}
