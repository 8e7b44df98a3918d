package setup

import (
	"go/types"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller"
	"github.com/reconcilelint/reconcilelint/internal/effect"
	"github.com/reconcilelint/reconcilelint/internal/model"
	"github.com/reconcilelint/reconcilelint/internal/plan"
	"github.com/reconcilelint/reconcilelint/internal/trace"
)

// hosted returns the controllers that other frameworks run: one for the entries that a type has for a kind.
func (r *Reader) hosted() []controller.Controller {
	var controllers []controller.Controller
	for _, fn := range r.funcs {
		callee := trace.CalleeOf(fn)
		e, ok := r.Entries[callee]
		if !ok {
			continue
		}
		c := controller.Controller{Name: plan.NameOf(callee, r.Pkg), Package: r.Pkg.Path(), At: r.position(e.Pos), For: kindIn(fn.Signature), Polled: e.Framework.Polls}
		if callee.Func != nil && model.ReceiverType(callee.Func) != nil {
			c.Name = typeName(model.ReceiverType(callee.Func))
		}
		c.ID = c.Package + "." + c.Name + " " + c.For
		i := slices.IndexFunc(controllers, func(other controller.Controller) bool { return other.ID == c.ID })
		if i < 0 {
			addGap(&c, c.At, "it runs under "+e.Framework.Name+", whose watches are not read")
			i, controllers = len(controllers), append(controllers, c)
		}
		controllers[i].Entries = append(controllers[i].Entries, callee.ID())
		controllers[i].Effects = effect.Union([]effect.Set{controllers[i].Effects, r.reconciler(callee, "").Effects})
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
