package analyzer

import (
	"fmt"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/conduct"
	"github.com/reconcilelint/reconcilelint/internal/controller/fault"
	"github.com/reconcilelint/reconcilelint/internal/model"
)

func filteredEvent(r *reporter) {
	for _, f := range r.Controllers.Filtered {
		c, w := f.Controller, f.Watches[0]
		culprit, site := "a predicate of "+w.String(), w.At
		if f.IsShared() {
			culprit, site = "WithEventFilter", c.FilterAt
		}
		i := issue{at: r.link(site, c.At), callee: w.Kind, stake: awaiting(c, w.Kind, f.Change)}
		switch {
		case f.Note.At.IsValid():
			i.message = fmt.Sprintf("%s %s, but %s drops that event", c.Name, describeWait(f.Note), culprit)
			i.path = []step{causeStep(f.Note), waitingStep(f.Note)}
		case f.Change == model.SpecChanged:
			var kinds []string
			for _, w := range f.Watches {
				kinds = append(kinds, model.ShortKind(w.Kind))
			}
			i.message = fmt.Sprintf("%s tests the generation, which never changes for %s, so edits do not wake %s", culprit, strings.Join(kinds, " or "), c.Name)
		default:
			i.message = fmt.Sprintf("%s asks for changes of status, but %s drops them", w, culprit)
		}
		if f.IsShared() {
			i.path = append(i.path, on(w.At, "%s is filtered too", w))
		}
		i.path = append(i.path, on(site, "%s", filterAdvice(f)))
		r.report(i)
	}
}

func filterAdvice(f fault.Filtered) string {
	switch {
	case f.Note.Act == conduct.AwaitsOwnWrite:
		return "this drops the event; go on after the write, or return ctrl.Result{RequeueAfter: time.Second} once it has succeeded"
	case f.Note.Act == conduct.AwaitsConflict:
		return "this drops the event; return the Conflict as an error"
	case f.IsShared() && !model.SameKind(f.Watches[0].Kind, f.Controller.For):
		return "this applies to every watch; give its predicate to For alone, with builder.WithPredicates"
	}
	return "use predicate.ResourceVersionChangedPredicate{} in place of the predicate that drops it"
}
