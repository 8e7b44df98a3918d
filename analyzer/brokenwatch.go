package analyzer

import (
	"fmt"

	"github.com/reconcilelint/reconcilelint/internal/controller"
	"github.com/reconcilelint/reconcilelint/internal/controller/fault"
	"github.com/reconcilelint/reconcilelint/internal/controller/filter"
	"github.com/reconcilelint/reconcilelint/internal/model"
)

func brokenWatch(r *reporter) {
	for _, b := range r.Controllers.Broken {
		c, w := b.Controller, b.Watch
		site := w.At
		if w.Shared && b.Keys == "" {
			site = c.FilterAt
		}
		message, advice := describeBroken(b)
		i := issue{
			at: r.link(site, c.At), callee: w.Kind, message: message, stake: controller.Stake{Controller: c.ID},
			path: []step{on(b.Fetch.At, "the key is taken for that of the %s here", model.ShortKind(b.Fetch.Object.Kind)), on(site, "%s", advice)},
		}
		if w.Flaw == filter.OpenOr && b.Keys == "" {
			i.verdict = delayed("every update starts a pass, even the controller's own write of a status")
		}
		r.report(i)
	}
	for _, m := range r.Controllers.Indexes {
		listed, indexed := model.ShortKind(m.List.Kind), model.ShortKind(m.Index.Kind)
		name, _ := r.adviser(m.Controller).typeName(m.List.Kind)
		r.report(issue{
			at: r.syntax(m.Index.Pos), callee: m.List.Kind, stake: controller.Stake{Controller: m.Controller.ID},
			message: fmt.Sprintf("the index %q is registered for %s, but %s is listed by it", m.Index.Field, indexed, listed),
			path: []step{
				at(m.List.Pos, "this fails, since the cache has no such index for %s", listed),
				at(m.Index.Pos, "register it for &%s{}", name),
			},
		})
	}
}

func describeBroken(b fault.Broken) (message, advice string) {
	w, kind := b.Watch, model.ShortKind(b.Watch.Kind)
	switch fetched := model.ShortKind(b.Fetch.Object.Kind); {
	case b.Keys != "" && w.Queues == controller.Itself:
		return fmt.Sprintf("%s queues the keys of %s, but %s takes them for those of %s", w, kind, b.Controller.Name, fetched), "name " + fetched + " in For"
	case b.Keys != "":
		return fmt.Sprintf("%s queues the keys of %s, but %s takes them for those of %s", w, model.ShortKind(b.Keys), b.Controller.Name, fetched),
			"list " + fetched + " in the map function"
	case w.Flaw == filter.OtherKind:
		return fmt.Sprintf("a predicate of %s is written for %s, so it passes no update", w, model.ShortKind(w.Meant)),
			"have the predicate accept " + kind + ", or give it only to the watch that it is written for"
	case w.Flaw == filter.SelfCompared:
		return fmt.Sprintf("a predicate of %s compares one state of the object with itself", w), "compare ObjectOld with ObjectNew"
	case w.Flaw == filter.OnlyResyncs:
		return fmt.Sprintf("a predicate of %s passes an update only if nothing has changed", w), "negate its comparison; resourceVersion differs in every real update"
	}
	return fmt.Sprintf("a predicate of %s has no UpdateFunc, so the Or that holds it passes every update", w),
		"add UpdateFunc: func(event.UpdateEvent) bool { return false }"
}
