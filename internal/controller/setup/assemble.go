package setup

import (
	"cmp"
	"reflect"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller"
	"github.com/reconcilelint/reconcilelint/internal/controller/filter"
	"github.com/reconcilelint/reconcilelint/internal/effect"
	"github.com/reconcilelint/reconcilelint/internal/finding"
	"github.com/reconcilelint/reconcilelint/internal/model"
	"github.com/reconcilelint/reconcilelint/internal/trace"
)

// Controllers returns the controllers that the package sets up, in the order of the source.
func (r *Reader) Controllers() []controller.Controller {
	for _, fn := range r.funcs {
		r.wiring(fn)
	}
	wires := make(map[string][]Wire) // by each set-up that they may be on, as its own function names it
	var controllers []controller.Controller
	for _, fn := range r.funcs {
		if r.called[fn] {
			continue
		}
		w := r.wiring(fn)
		for _, wire := range w.Wires {
			for _, base := range wire.To.bases() {
				wires[base] = append(wires[base], wire)
			}
			if id := wire.To.Name; wire.Role == model.NewController {
				c := controller.Controller{ID: id, Package: r.Pkg.Path(), SetUp: trace.CalleeOf(fn).ID(), At: wire.At, Style: wire.Style}
				if w.returns(id) {
					c.Gaps = []controller.Gap{{At: r.position(fn.Pos()), Why: "a caller may add more"}}
				}
				controllers = append(controllers, c)
			}
		}
	}
	resync := r.SyncPeriod()
	var distinct []controller.Controller
	byPlace := make(map[finding.Position][]controller.Controller)
	for _, c := range controllers {
		c.Resync = resync
		for _, c := range variants(c, slices.DeleteFunc(slices.Clone(wires[controller.Base(c.ID)]), func(w Wire) bool { return !w.To.refersTo(c.ID) })) {
			if !slices.ContainsFunc(byPlace[c.At], func(other controller.Controller) bool {
				return slices.Equal(other.Entries, c.Entries) && reflect.DeepEqual(other.Watches, c.Watches)
			}) {
				distinct, byPlace[c.At] = append(distinct, c), append(byPlace[c.At], c)
			}
		}
	}
	distinct = slices.Concat(distinct, r.workers(), r.hosted())
	slices.SortStableFunc(distinct, func(a, b controller.Controller) int { return a.At.Compare(b.At) })
	return distinct
}

// variants returns a controller for each function that may be the one to complete the set-up c.
func variants(c controller.Controller, wires []Wire) []controller.Controller {
	var all []controller.Controller
	for _, last := range wires {
		if last.Role == model.Complete && last.Choice != "" {
			variant := c
			variant.ID = controller.Instance(c.ID, last.Choice)
			assemble(&variant, slices.DeleteFunc(slices.Clone(wires), func(w Wire) bool { return w.Choice != "" && w.Choice != last.Choice }))
			all = append(all, variant)
		}
	}
	if all == nil {
		assemble(&c, wires)
		all = append(all, c)
	}
	return all
}

// assemble fills c in from the calls on it.
func assemble(c *controller.Controller, wires []Wire) {
	var global []Term
	for _, w := range wires {
		if w.Role == model.WithEventFilter {
			global, c.FilterAt = append(global, w.Args...), cmp.Or(c.FilterAt, w.At)
		}
	}
	c.Filter = Term{Op: opAnd, Args: global}.filter(filter.And)
	var effects []effect.Set
	for _, w := range wires {
		c.Built = c.Built || w.Role == model.For
		switch w.Role {
		case model.Unknown:
			addGap(c, w.At, "it is handed to code that may add more")
		case model.For, model.Owns:
			addWatches(c, w, w.Args, global)
		case model.Watches:
			// A builder's filters reach neither a source that brings its own handler, nor a later Watch.
			if w.Call == "Watch" || len(partsOf(w.Args, model.HandlerPart)) == 0 {
				addWatches(c, w, w.Args, nil)
			} else {
				addWatches(c, w, w.Args, global)
			}
		}
		for _, t := range leavesOf(w.Args, model.ReconcilerPart) {
			if t.Op == opReconciler && !slices.Contains(c.Entries, t.Entry) {
				c.Name, c.Entries, effects = cmp.Or(c.Name, t.Name), append(c.Entries, t.Entry), append(effects, t.Effects)
				c.Notes, c.Judged = append(c.Notes, t.Notes...), w.Judged
				c.Polled = c.Polled || model.IsPollingReconciler(t.Entry)
			}
		}
	}
	c.Effects, c.Watches = effect.Union(effects), distinctWatches(c.Watches)
	for _, w := range c.Watches {
		if w.Call == "For" || w.Call == "ForType" || c.For == "" && w.Queues == controller.Itself {
			c.For = w.Kind
		}
	}
	if len(c.Watches) == 0 && c.IsComplete() {
		addGap(c, c.At, "it has no watch in view")
	}
	c.Name = cmp.Or(c.Name, "the controller")
}

func addGap(c *controller.Controller, at finding.Position, why string) {
	if gap := (controller.Gap{At: at, Why: why}); !slices.Contains(c.Gaps, gap) {
		c.Gaps = append(c.Gaps, gap)
	}
}

func partsOf(terms []Term, part model.Part) []Term {
	return slices.DeleteFunc(slices.Clone(terms), func(t Term) bool { return t.Part != part })
}

func leavesOf(terms []Term, part model.Part) []Term {
	return Term{Op: opList, Args: partsOf(terms, part)}.leaves()
}
