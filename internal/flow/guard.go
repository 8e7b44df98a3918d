package flow

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/trace"
)

// guards are the branches that test a field which the function does not set:
//
//	if app.Spec.Kind == "a" { res, err = r.a() }
//	if app.Spec.Kind == "b" { res, err = r.b() }
//
// The walk takes them to be independent, or each would double its states.
// So the path through both arms is left out when a finding is made.
type guards struct {
	claims map[*ssa.BasicBlock]trace.Claim // what holds on the first edge out of a block
	arms   map[trace.Subject][]arm
}

// An arm is a block that is entered only when a claim holds.
type arm struct {
	block *ssa.BasicBlock
	claim trace.Claim
}

func (w *walker) findGuards() guards {
	g := guards{make(map[*ssa.BasicBlock]trace.Claim), make(map[trace.Subject][]arm)}
	isSet := func(place trace.Place) bool { return place.Field != nil && len(w.writes()[place]) > 0 }
	for _, fn := range w.Funcs() {
		for _, block := range fn.Blocks {
			cond := trace.Condition(block)
			claim, ok := trace.ClaimOf(cond)
			if !ok || w.follows(claim.Subject.Variable) || slices.ContainsFunc(trace.Read(cond, w.IsCore), isSet) {
				continue
			}
			g.claims[block] = claim
			for i, claim := range []trace.Claim{claim, claim.Not()} {
				if succ := block.Succs[i]; len(succ.Preds) == 1 {
					g.arms[claim.Subject] = append(g.arms[claim.Subject], arm{succ, claim})
				}
			}
		}
	}
	return g
}

// follows reports whether the walk itself knows the fields or length of variable.
func (w *walker) follows(variable ssa.Value) bool {
	t := trace.Pointee(variable)
	return hasFixedLength(t) || w.Layout(t).IsCore()
}

// ruleOut reports whether a step contradicts a guard under which o is made.
func (g guards) ruleOut(o *origin, from, to point) bool {
	claim, ok := g.claims[from.block]
	if !ok || to.step != 0 || !slices.Contains(from.block.Succs, to.block) {
		return false
	}
	if trace.Dominates(from.block, o.instr.Block()) {
		return false // a loop has come round, perhaps to another object
	}
	if to.block != from.block.Succs[0] {
		claim = claim.Not()
	}
	return g.deny(o, claim)
}

// separate reports whether instr lies under a guard that contradicts one under which o is made.
func (g guards) separate(o *origin, instr ssa.Instruction) bool {
	for _, arms := range g.arms {
		if slices.ContainsFunc(arms, func(a arm) bool { return trace.Dominates(a.block, instr.Block()) && g.deny(o, a.claim) }) {
			return true
		}
	}
	return false
}

func (g guards) deny(o *origin, claim trace.Claim) bool {
	return slices.ContainsFunc(g.arms[claim.Subject], func(a arm) bool {
		return a.claim.Contradicts(claim) && trace.Dominates(a.block, o.instr.Block())
	})
}
