package setup

import (
	"reflect"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/controller"
	"github.com/reconcilelint/reconcilelint/internal/controller/filter"
	"github.com/reconcilelint/reconcilelint/internal/finding"
	"github.com/reconcilelint/reconcilelint/internal/model"
)

// addWatches adds a watch for each object that args may name. The global predicates are those of WithEventFilter.
func addWatches(c *controller.Controller, w Wire, args, global []Term) {
	if len(partsOf(args, model.SourcePart)) > 0 {
		rest := slices.DeleteFunc(slices.Clone(args), func(t Term) bool { return t.Part == model.SourcePart })
		for _, source := range leavesOf(args, model.SourcePart) {
			if source.Op == opSource {
				addWatches(c, w, slices.Concat(source.Args, rest), global)
			} else {
				addGap(c, w.At, "this source of events is not a kind")
			}
		}
		return
	}
	handler := handlerOf(w.Role, args)
	own := Term{Op: opAnd, Args: slices.Concat(partsOf(args, model.PredicatePart), partsOf(args, model.OptionPart))}
	all := Term{Op: opAnd, Args: slices.Concat(own.Args, global)}
	alone, passes := filter.And(handler.Filter, own.filter(filter.And)), filter.And(handler.Filter, all.filter(filter.And))
	objects := leavesOf(args, model.ObjectPart)
	if len(objects) == 0 {
		objects = []Term{{}}
	}
	for _, object := range objects {
		if object.Op != opObject {
			addGap(c, w.At, "the kind that is watched here cannot be told")
			continue
		}
		watch := newWatch(object.Name, w.Call, w.At, passes)
		watch.Queues, watch.KeysOf, watch.Alone = controller.Target(handler.N), handler.Name, newWatch(object.Name, "", w.At, alone).Passes
		watch.Judged = w.Judged
		watch.Predicates = slices.Compact(slices.Sorted(slices.Values(all.predicates())))
		if watch.Flaw, watch.Meant = own.flaw(alone, object.Name); watch.Flaw == filter.NoFlaw && len(global) > 0 {
			watch.Flaw, watch.Meant = all.flaw(passes, object.Name)
			watch.Shared = true
		}
		c.Watches = append(c.Watches, watch)
	}
}

func distinctWatches(watches []controller.Watch) []controller.Watch {
	byPlace := make(map[finding.Position][]controller.Watch)
	return slices.DeleteFunc(watches, func(w controller.Watch) bool {
		if slices.ContainsFunc(byPlace[w.At], func(other controller.Watch) bool { return reflect.DeepEqual(w, other) }) {
			return true
		}
		byPlace[w.At] = append(byPlace[w.At], w)
		return false
	})
}

// flaw returns the flaw of the predicates t, which pass e.
func (t Term) flaw(e filter.Expr, kind string) (filter.Flaw, string) {
	if t.hasOpenOr(kind) {
		return filter.OpenOr, ""
	}
	return e.Flaw(kind)
}

func newWatch(kind, call string, at finding.Position, passes filter.Expr) controller.Watch {
	w := controller.Watch{Kind: kind, Call: call, At: at}
	for change := range model.NumChanges {
		w.Passes[change] = passes.Passes(kind, change)
	}
	w.Alone = w.Passes
	return w
}

// handlerOf returns the handler of a watch.
func handlerOf(role model.Role, args []Term) Term {
	handler := Term{Op: opHandler, Args: args}
	switch handlers := leavesOf(args, model.HandlerPart); {
	case role == model.For:
		handler.N = int(controller.Itself)
	case role == model.Owns:
		handler.N = int(controller.ControllingOwner)
	case len(handlers) == 1 && handlers[0].Op == opHandler:
		handler = handlers[0]
	}
	for _, option := range leavesOf(handler.Args, model.OptionPart) {
		if option.Op == opTarget {
			handler.N = option.N
		}
	}
	return handler
}
