package effect

import (
	"cmp"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/model"
	"github.com/reconcilelint/reconcilelint/internal/trace"
)

// A Write is a place that a function may change for its caller.
type Write struct {
	Param int    // counted from 1
	Steps string // from its value, as in a trace.Path
}

// maxSteps bounds a Write, or recursion would make ever longer ones.
const maxSteps = 6

// Writes returns the addresses, pointers and maps through which instr may write.
func (f Finder) Writes(instr ssa.Instruction) []trace.Path {
	w := writes{Finder: f, within: trace.Outermost(instr.Parent())}
	w.instr(instr)
	return w.paths
}

type writes struct {
	Finder
	within   *ssa.Function
	paths    []trace.Path
	closures []*ssa.Function // those already looked at
}

func (w *writes) through(v ssa.Value, steps string) {
	if v == nil || !isReference(v.Type()) {
		return
	}
	if path, ok := trace.PathOf(v); ok {
		path.Steps += steps
		w.paths = append(w.paths, w.Aliases.Of(path)...)
	}
}

func isReference(t types.Type) bool {
	switch t.Underlying().(type) {
	case *types.Pointer, *types.Map, *types.Interface:
		return true
	}
	return false
}

func (w *writes) instr(instr ssa.Instruction) {
	switch instr := instr.(type) {
	case *ssa.Alloc: // each turn of a loop gets a new one
		w.paths = append(w.paths, trace.Path{Root: instr})
	case *ssa.Store:
		if trace.Fills(instr) == nil {
			w.through(instr.Addr, "")
		}
	case *ssa.MapUpdate:
		w.through(instr.Map, "")
	case ssa.CallInstruction:
		w.call(instr.Common())
	}
}

func (w *writes) call(call *ssa.CallCommon) {
	if _, builtin := call.Value.(*ssa.Builtin); builtin {
		if trace.IsBuiltin(call, "delete") || trace.IsBuiltin(call, "clear") {
			w.through(call.Args[0], "")
		}
		return
	}
	for _, arg := range call.Args {
		if _, ok := arg.Type().Underlying().(*types.Signature); ok {
			for _, callee := range w.Functions(arg) {
				w.closure(callee.Literal)
			}
		}
	}
	callees, all := w.Callees(call)
	for _, callee := range callees {
		w.closure(callee.Literal)
		if callee.Func != nil && !w.HasBody(callee.Func) {
			w.bodiless(call, callee.Func)
			continue
		}
		for _, write := range w.Callee(callee).Writes {
			w.through(trace.Arg(call, callee.Signature(), write.Param-1), write.Steps)
		}
	}
	if all {
		return
	}
	if fn := trace.Named(call); fn != nil && (!w.HasBody(fn) || w.Known.Func(fn).Role != model.Unknown) {
		w.bodiless(call, fn)
		return
	}
	for _, arg := range call.Args {
		if !model.IsContext(arg.Type()) {
			w.through(arg, "")
		}
	}
}

// closure adds what fn, if it is a closure, writes by way of the variables that it captures.
func (w *writes) closure(fn *ssa.Function) {
	if fn != nil && len(fn.FreeVars) > 0 && trace.Encloses(w.within, fn) && !slices.Contains(w.closures, fn) {
		w.closures = append(w.closures, fn)
		trace.Instructions(fn, w.instr)
	}
}

func (w *writes) bodiless(call *ssa.CallCommon, fn *types.Func) {
	for i, param := range model.Params(fn.Signature()) {
		switch model.AccessOf(fn, w.Known.Func(fn), param) {
		case model.WritesMetadata:
			w.through(trace.Arg(call, fn.Signature(), i), trace.Metadata)
		case model.WritesAll:
			w.through(trace.Arg(call, fn.Signature(), i), "")
		}
	}
}

// paramWrites returns what fn and its closures may change for its caller.
func (f Finder) paramWrites(fn *ssa.Function) []Write {
	if !slices.ContainsFunc(fn.Params, func(p *ssa.Parameter) bool { return isReference(p.Type()) }) {
		return nil
	}
	var found []Write
	w := writes{Finder: f, within: trace.Outermost(fn)}
	trace.Instructions(fn, func(instr ssa.Instruction) {
		w.paths = w.paths[:0]
		w.instr(instr)
		for _, path := range w.paths {
			if param, ok := path.Root.(*ssa.Parameter); ok && param.Parent() == fn {
				steps := strings.SplitAfterN(path.Steps, "/", maxSteps+1)
				found = append(found, Write{slices.Index(fn.Params, param) + 1, strings.Join(steps[:min(len(steps), maxSteps)], "")})
			}
		}
	})
	slices.SortFunc(found, func(a, b Write) int { return cmp.Or(a.Param-b.Param, cmp.Compare(a.Steps, b.Steps)) })
	var widest []Write
	for _, write := range found {
		if n := len(widest) - 1; n < 0 || widest[n].Param != write.Param || !strings.HasPrefix(write.Steps, widest[n].Steps) {
			widest = append(widest, write)
		}
	}
	return widest
}
