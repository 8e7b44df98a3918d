package apierror

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/effect"
	"github.com/reconcilelint/reconcilelint/internal/model"
	"github.com/reconcilelint/reconcilelint/internal/plan"
	"github.com/reconcilelint/reconcilelint/internal/trace"
)

// This file tells where other code makes up for an error that is left behind, or shows that there is none.

// checksTarget reports whether block tests the object that a Get was to fill, and fails in one arm. The empty object may take that arm:
//
//	if len(settings.Data) == 0 { return errors.New("no settings") }
func (s dropSearch) checksTarget(block *ssa.BasicBlock) bool {
	call := s.origin.Call
	if block == nil || call.Verb != model.VerbGet || trace.Condition(block) == nil || !slices.ContainsFunc(block.Succs, s.mayFail) {
		return false
	}
	i := slices.IndexFunc(call.Args, func(arg ssa.Value) bool { return model.IsAnyObject(arg.Type()) })
	if i < 0 {
		return false
	}
	target, ok := trace.PathOf(trace.Unbox(call.Args[i]))
	return ok && slices.ContainsFunc(trace.Inputs(trace.Condition(block), func(ssa.Value) bool { return false }), func(p trace.Path) bool {
		return p.Root == target.Root && !p.IsVariable()
	})
}

// isUpdatedLater reports whether call gets a kind that a later call, whose error is kept, updates.
// The empty object differs from what is wanted, and has no name, so that update fails.
func (c *checker) isUpdatedLater(call *plan.Call) bool {
	return call.Verb == model.VerbGet && slices.ContainsFunc(c.Reached, func(later *plan.Call) bool {
		return later.Verb == model.VerbUpdate && errorOf(later) != nil && actsOnResult(later, model.VerbUpdate, call)
	})
}

// actsOnResult reports whether later can follow get, and does verb to a kind that it reads.
func actsOnResult(later *plan.Call, verb model.Verb, get *plan.Call) bool {
	return later.Pos() > get.Pos() && shareKind(later.Effects.Kinds(verb), get.Effects.Kinds(model.VerbGet)) &&
		(later.Instr.Parent() != get.Instr.Parent() || trace.LeadingTo(later.Instr.Block())[get.Instr.Block()])
}

// shareKind reports whether a and b have a known kind in common.
func shareKind(a, b []effect.Kind) bool {
	return slices.ContainsFunc(a, func(kind effect.Kind) bool { return kind.Name != "" && slices.Contains(b, kind) })
}

// mayFail reports whether block returns an error of its own, or tests that of the call as an else.
func (s dropSearch) mayFail(block *ssa.BasicBlock) bool {
	err, _ := nilTest(block)
	variable := readVariable(err)
	return s.makesError(block) || variable != nil && variable == variableOf(s.origin.Call) && !writes(block, variable)
}

func writes(block *ssa.BasicBlock, variable *ssa.Alloc) bool {
	return slices.ContainsFunc(block.Instrs, func(instr ssa.Instruction) bool {
		store, ok := instr.(*ssa.Store)
		return ok && trace.Cell(store.Addr) == ssa.Value(variable)
	})
}

// makesError reports whether block returns an error of its own making.
func (c *checker) makesError(block *ssa.BasicBlock) bool {
	ret, ok := block.Instrs[len(block.Instrs)-1].(*ssa.Return)
	if !ok || returned(ret) == nil {
		return false
	}
	made, ok := returned(ret).(*ssa.Call)
	return ok && (c.Call(made).Role == model.NewError || c.Call(made).Role == model.FormatError)
}

// failsWithout reports whether next creates what first was to delete, or gets what it was to create. Its error then stands for both.
func failsWithout(next, first *plan.Call) bool {
	follows := func(later, earlier model.Verb) bool {
		a, b := next.Effects.Accesses, first.Effects.Accesses
		return len(a) == 1 && len(b) == 1 && a[0].Verb == later && b[0].Verb == earlier && a[0].Name != "" && a[0].Kind == b[0].Kind
	}
	return errorOf(next) != nil && !trace.IsInLoop(first.Instr.Block()) &&
		(follows(model.VerbCreate, model.VerbDelete) || follows(model.VerbGet, model.VerbCreate))
}

// isOtherWrite reports whether later writes, in another way, the kind of object that first is about.
func isOtherWrite(first, later *plan.Call) bool {
	return later.Verb.Writes() && later.Verb != model.VerbStatus && later.Verb != first.Verb && slices.ContainsFunc(later.Effects.Accesses, func(a effect.Access) bool {
		return a.Name != "" && slices.Contains(first.Effects.Kinds(first.Verb), a.Kind)
	})
}

// getsAgain reports whether later is a helper that gets the kind which first has failed to get.
// A cache that cannot be filled fails them both.
func getsAgain(first, later *plan.Call) bool {
	kinds := first.Effects.Kinds(model.VerbGet)
	if first.Verb != model.VerbGet || len(kinds) != 1 || kinds[0].Name == "" {
		return false
	}
	return later.Verb == model.VerbEnsure && slices.Equal(kinds, later.Effects.Kinds(model.VerbEnsure)) || // CreateOrUpdate reads the object again
		first.Effects.Accesses[0].From == effect.Cache && !later.Role.CallsAPI() && errorOf(later) != nil && slices.Contains(later.Effects.Accesses, first.Effects.Accesses[0])
}
