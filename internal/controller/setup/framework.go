package setup

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/controller"
	"github.com/reconcilelint/reconcilelint/internal/effect"
	"github.com/reconcilelint/reconcilelint/internal/model"
	"github.com/reconcilelint/reconcilelint/internal/plan"
	"github.com/reconcilelint/reconcilelint/internal/trace"
)

// An entry is a function that a framework other than controller-runtime calls.
type entry struct {
	trace.Callee
	framework *model.Framework
	pos       token.Pos
}

func (r *Reader) entries() []entry {
	var entries []entry
	for _, fn := range r.funcs {
		if callee := trace.CalleeOf(fn); callee.Func != nil && model.CallerOf(callee.Func) != nil {
			entries = append(entries, entry{callee, model.CallerOf(callee.Func), fn.Pos()})
		}
		for _, block := range fn.Blocks {
			for _, instr := range block.Instrs {
				call, ok := instr.(*ssa.Call)
				if !ok || len(call.Call.Args) == 0 || trace.Named(&call.Call) == nil {
					continue
				}
				if framework := model.Registers(trace.Named(&call.Call)); framework != nil {
					for _, callee := range r.Calls.Func(call.Call.Args[len(call.Call.Args)-1]).Funcs {
						entries = append(entries, entry{callee, framework, call.Pos()})
					}
				}
			}
		}
	}
	return slices.DeleteFunc(entries, func(e entry) bool { return r.bodies[e.Callee] == nil })
}

// hosted returns the controllers that other frameworks run: one for the entries that a type has for a kind.
func (r *Reader) hosted() []controller.Controller {
	var controllers []controller.Controller
	for _, e := range r.entries() {
		c := controller.Controller{Name: plan.NameOf(e.Callee, r.Pkg), Package: r.Pkg.Path(), At: r.position(e.pos), For: kindIn(e.Signature()), Polled: e.framework.Polls}
		if e.Func != nil && model.ReceiverType(e.Func) != nil {
			c.Name = typeName(model.ReceiverType(e.Func))
		}
		c.ID = c.Package + "." + c.Name + " " + c.For
		i := slices.IndexFunc(controllers, func(other controller.Controller) bool { return other.ID == c.ID })
		if i < 0 {
			addGap(&c, c.At, "it runs under "+e.framework.Name+", whose watches are not read")
			i, controllers = len(controllers), append(controllers, c)
		}
		if c := &controllers[i]; !slices.Contains(c.Entries, e.ID()) {
			c.Entries, c.Effects = append(c.Entries, e.ID()), effect.Union([]effect.Set{c.Effects, r.reconciler(e.Callee, "").Effects})
		}
	}
	return controllers
}

// kindIn returns the kind of the first object that sig takes, or "".
func kindIn(sig *types.Signature) string {
	for param := range sig.Params().Variables() {
		if kind := model.ObjectName(param.Type()); kind != "" {
			return kind
		}
	}
	return ""
}
