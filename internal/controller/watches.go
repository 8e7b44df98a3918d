package controller

import (
	"cmp"
	"go/token"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/effect"
	"github.com/reconcilelint/reconcilelint/internal/finding"
	"github.com/reconcilelint/reconcilelint/internal/plan"
	"github.com/reconcilelint/reconcilelint/internal/trace"
)

type finder struct{ *plan.Package }

// Unwatched is a kind of object that the package gives an owner whose controller does not watch it.
type Unwatched struct {
	Chain        token.Pos        // the call that starts the owner's builder chain
	Owner, Owned string           // as by model.ObjectName
	At           finding.Position // where the owner is set
}

// FindUnwatched returns the owned kinds of the controllers that funcs set up.
func FindUnwatched(pkg *plan.Package, funcs []*ssa.Function) []Unwatched {
	// Several controllers may be for one kind; a watch in any of them will do.
	var chains []builderChain
	var owns []effect.Ownership
	for _, fn := range funcs {
		owns = append(owns, pkg.Effects.Callee(trace.CalleeOf(fn)).Owns...)
		for _, chain := range (finder{pkg}).chains(fn) {
			if i := slices.IndexFunc(chains, func(other builderChain) bool { return other.For == chain.For }); i >= 0 {
				chains[i].Watches = append(chains[i].Watches, chain.Watches...)
				chains[i].Open = chains[i].Open || chain.Open
			} else if chain.For != "" {
				chains = append(chains, chain)
			}
		}
	}

	var found []Unwatched
	for _, chain := range chains {
		for _, o := range owns {
			if kind := o.Owned.Name; !chain.Open && o.Owner.Name == chain.For && kind != "" && !slices.Contains(chain.Watches, kind) {
				chain.Watches = append(chain.Watches, kind) // once is enough
				found = append(found, Unwatched{chain.Pos, chain.For, kind, o.At})
			}
		}
	}
	slices.SortStableFunc(found, func(a, b Unwatched) int { return cmp.Compare(a.Owned, b.Owned) })
	return found
}
