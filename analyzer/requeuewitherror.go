package analyzer

import (
	"fmt"

	"golang.org/x/tools/go/ast/edge"

	"github.com/reconcilelint/reconcilelint/internal/check/requeue"
	"github.com/reconcilelint/reconcilelint/internal/controller"
	"github.com/reconcilelint/reconcilelint/internal/model"
	"github.com/reconcilelint/reconcilelint/internal/summary"
)

func requeueWithError(r *reporter) {
	fixes := r.clearingFixes()
	for _, p := range r.IgnoredPairs {
		if p.Place == requeue.AtReturn && r.literalAt(p.Pos) == edge.DeferStmt_Call {
			continue // what a deferred function returns goes nowhere
		}
		path := []step{asks(p.Made, p.Call)}
		advice := "return the error with an empty Result, or log it and return the requeue with nil"
		switch p.Place {
		case requeue.AtReturn:
			path = append(path, at(p.Call, "the function gets the requeue here"))
		case requeue.Imported:
			path = append(path, step{site: p.From, message: "and returns it beside an error here"})
		case requeue.InDeferred:
			advice = "this can return an error; let the deferred function set the requeue only if the error is nil"
		}
		r.report(issue{
			at: r.syntax(p.Pos), callee: p.Callee, strict: p.Kind == summary.PossiblePair, fix: fixes[p.Pos],
			message: describePair(p) + "; " + consequence(p),
			path:    append(path, at(p.Return, "%s", advice)),
			verdict: pairVerdict(p), stake: waiting(p.Waits...),
		})
	}
}

func describePair(p requeue.IgnoredPair) string {
	err := "an error"
	switch {
	case p.Deferred:
		err = "an error that a deferred function can add"
	case p.Kind == summary.PossiblePair:
		err = "an error that may be non-nil"
	case p.Terminal:
		err = "a terminal error"
	case p.Kind == summary.SentinelPair:
		err = p.Sentinel
	}
	switch {
	case p.Place == requeue.InDeferred:
		return fmt.Sprintf("a deferred function sets %s beside %s", p.Field, err)
	case p.Place == requeue.AtCall || p.Place == requeue.Imported:
		return fmt.Sprintf("%s returns %s beside %s", p.Callee, p.Field, err)
	case p.Callee != "":
		return fmt.Sprintf("%s from %s is returned beside %s", p.Field, p.Callee, err)
	}
	return fmt.Sprintf("%s is returned beside %s", p.Field, err)
}

func consequence(p requeue.IgnoredPair) string {
	switch {
	case p.Dropped && p.Terminal:
		return "a caller ignores it, just as controller-runtime would, which does not retry at all"
	case p.Dropped:
		return "a caller ignores it, just as controller-runtime would in favour of backoff"
	case p.Terminal:
		return "controller-runtime ignores it and does not retry at all"
	case p.Field == model.DelayField:
		return "controller-runtime ignores the delay and retries with backoff"
	}
	return "controller-runtime ignores it, and retries with backoff for the error alone"
}

func pairVerdict(p requeue.IgnoredPair) controller.Verdict {
	switch {
	case p.Terminal:
		return controller.Verdict{} // the requeue is lost
	case p.Field == model.DelayField:
		return delayed("the error is retried with backoff, from 5ms up to 16m40s")
	}
	return minor("the error is retried with the backoff that Requeue asks for")
}
