package analyzer

import (
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/check/apierror"
	"github.com/reconcilelint/reconcilelint/internal/effect"
	"github.com/reconcilelint/reconcilelint/internal/finding"
)

func swallowedError(r *reporter) {
	for _, s := range r.APIError.Swallows {
		if !isLookUp(s) {
			r.reportSwallow(s)
		}
	}
}

// isLookUp reports whether s is a helper's answer to a read of the cache. That fails mostly for
// an object that is not there, which the helper may expect, so it is left to droppederror.
func isLookUp(s apierror.Swallow) bool { return s.Cached && !s.Decides && !s.Slip }

func (r *reporter) reportSwallow(s apierror.Swallow) {
	i := issue{
		at: r.syntax(s.Return), callee: s.From.Callee, stake: waiting(s.From.Wait), strict: r.mayBeAnswered(s),
		message: "API error from " + s.From.Callee + " is answered with no error and no requeue, so it is not retried",
		path: []step{
			at(s.From.Pos, "this can fail temporarily, as with a timeout"),
			at(s.Defer, "this runs after the return, and clears the error"),
			at(s.Return, "the error returned here is nil; return that of %s, or first test for the expected kind, as with apierrors.IsNotFound", s.From.Callee),
		},
	}
	if !s.Decides && !s.Slip && (s.Subject == apierror.Read || s.Subject == apierror.Deletion && s.Logged) {
		i.least = finding.Stuck
	}
	if s.From.Cached {
		i.path[0].message = "this fails until the object is in the cache"
	}
	if s.Carried {
		i.path[2].message = "what is returned here means success; return a failure or a requeue, or first test for the expected kind, as with apierrors.IsNotFound"
	}
	if s.Event {
		i.message = "API error from " + s.From.Callee + " is answered with a bare event, which counts as success, so it is not retried"
		i.path[2].message = `wrap the event, as in fmt.Errorf("%w", event), to have it both recorded and retried`
	}
	r.report(i)
}

// mayBeAnswered reports whether success may be the right answer to the error of s.
func (r *reporter) mayBeAnswered(s apierror.Swallow) bool {
	switch kind := s.From.Wait.On[0].Kind; {
	case r.View.IsCached(s.From.Wait.Listed) && (s.Decides || !s.Changes):
		return true // a cache that is filled does not fail, and no caller takes a change for made
	case s.OwnKey && (r.View.IsCached(kind) || kind == effect.AnyKind):
		return true // the request came with an event of that object, so it has gone since
	case isLookUp(s) && s.Logged && !s.Changes:
		return true // the object is not there, as its author expects
	case !s.Decides && r.Secondary()[r.FuncAt(s.Return)]:
		return true
	case !s.Decides && !r.View.Runs(r.FuncAt(s.Return)) && (r.servesNoQueue() || r.isRunnable(s.Return)):
		return true // no queue would retry it
	case !s.Quiet && s.Subject == apierror.Read && strings.Contains(strings.ToLower(s.From.Callee), "validat"):
		return true // it records that the spec is invalid, which no retry mends
	}
	return r.isExcused(s.From.Pos, s.Return) || r.givesUp(s.Return)
}
