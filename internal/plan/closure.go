package plan

import (
	"slices"
	"sync"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/trace"
)

// A closure says how a function literal is used.
type closure struct {
	// inline: only its parent calls it, so it is walked as part of the parent.
	inline bool
	// loose: it may run at any time, so what it captures cannot be followed.
	// One that is neither runs during the calls that it is given to.
	loose    bool
	captures []Capture
	writes   func() []trace.Path
}

// A Capture is a variable that a closure shares with the functions around it.
type Capture struct {
	Cell    ssa.Value
	Written bool
}

func (pkg *Package) closure(fn *ssa.Function) *closure {
	if c, ok := pkg.closures[fn]; ok {
		return c
	}
	c := &closure{inline: !pkg.Shape(fn.Signature).HasResult() && fn.Parent().Syntax() != nil}
	pkg.closures[fn] = c
	c.writes = sync.OnceValue(func() (paths []trace.Path) {
		trace.Instructions(fn, func(instr ssa.Instruction) { paths = append(paths, pkg.Effects.Writes(instr)...) })
		return paths
	})
	for _, free := range fn.FreeVars {
		c.captures = append(c.captures, Capture{trace.Cell(free), isWritten(free)})
	}
	if trace.IsLoopBody(fn) {
		return c
	}

	var made ssa.Value = fn
	for _, use := range *fn.Referrers() {
		if closure, ok := use.(*ssa.MakeClosure); ok {
			made = closure
		}
	}
	trace.Flow(made, func(use ssa.Instruction, as ssa.Value) {
		call, ok := use.(ssa.CallInstruction)
		_, concurrent := use.(*ssa.Go)
		if !ok || concurrent || use.Parent() != fn.Parent() || !pkg.Calls.Func(as).Local {
			c.inline, c.loose = false, true
		} else if call.Common().Value != as || len(pkg.Calls.Func(as).Funcs) > 1 {
			c.inline = false
		}
	})
	return c
}

// isWritten reports whether anything but a load may happen at addr.
func isWritten(addr ssa.Value) bool {
	return slices.ContainsFunc(slices.Collect(trace.Uses(addr)), func(use ssa.Instruction) bool {
		if field, ok := use.(*ssa.FieldAddr); ok {
			return isWritten(field)
		}
		_, load := use.(*ssa.UnOp)
		return !load
	})
}
