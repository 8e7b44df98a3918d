package controller

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/reconcilelint/reconcilelint/internal/effect"
	"github.com/reconcilelint/reconcilelint/internal/finding"
	"github.com/reconcilelint/reconcilelint/internal/model"
)

// A Stake is what a finding leaves undone.
type Stake struct {
	Func  string        // where
	Waits []effect.Wait // for what; none if no event is to be expected
	// MayPoll says that Func itself goes on to return what a dynamic call asks for.
	MayPoll bool

	Controller string // the ID of the one controller that it is about, in place of Func
}

// A Verdict is an impact and its reason.
type Verdict struct {
	Impact finding.Impact
	At     finding.Position // invalid if the reason has no place of its own
	Reason string
	// IfUncached says that it is stuck if a List can fail, as one from the cache cannot.
	IfUncached bool
}

// Step returns v as the last step of the path of a finding that stands at pos.
func (v Verdict) Step(pos finding.Position) finding.Step {
	return finding.Step{Pos: cmp.Or(v.At, pos), Message: v.Impact.String() + ": " + v.Reason}
}

// shortResync is the longest period of a resync that counts as a retry.
const shortResync = time.Hour

// Judge returns the worst verdict on s of the controllers that run its code.
func (v *View) Judge(s Stake) Verdict {
	var verdicts []Verdict
	if s.Controller == "" {
		for _, r := range v.runners()[s.Func] {
			c := &v.Controllers[r.controller]
			verdicts = append(verdicts, c.judge(s, r.route))
		}
	} else {
		for i := range v.Controllers {
			if c := &v.Controllers[i]; IsInstance(c.ID, s.Controller) {
				verdicts = append(verdicts, c.judge(s, v.routeOf(c)))
			}
		}
	}
	if len(verdicts) == 0 {
		return Verdict{Impact: finding.Unknown, Reason: "no controller that runs this code is in view"}
	}
	worst := slices.MaxFunc(verdicts, func(a, b Verdict) int { return cmp.Compare(a.Impact, b.Impact) })
	if worst.Impact == finding.Stuck && len(s.Waits) == 1 && v.IsCached(s.Waits[0].Listed) {
		return Verdict{finding.Unknown, worst.At, "that kind is watched, so the List fails only if its client bypasses the cache", true}
	}
	return worst
}

func (c *Controller) judge(s Stake, r route) Verdict {
	verdict := func(impact finding.Impact, at finding.Position, format string, args ...any) Verdict {
		return Verdict{Impact: impact, At: at, Reason: fmt.Sprintf(format, args...)}
	}
	if s.MayPoll {
		r = min(r, likelyPolledRoute)
	}
	cover := c.cover(s.Waits)
	switch {
	case cover.sure != nil && cover.doubtful == nil && !cover.open:
		return verdict(finding.Minor, cover.sure.At, "%s wakes %s", cover.sure, c.Name)
	case r == timedRoute:
		return verdict(finding.Minor, c.At, "%s runs this code from a timer, which needs no requeue", c.Name)
	case r == polledRoute || c.Polled:
		return verdict(finding.Delayed, c.At, "%s goes on to ask for another requeue, so the work waits for that", c.Name)
	case c.Resyncs() && 0 < c.Resync.Period && c.Resync.Period <= shortResync:
		return verdict(finding.Delayed, c.Resync.At, "the work waits for the resync, every %v", c.Resync.Period)
	case r == likelyPolledRoute:
		return verdict(finding.Unknown, c.At, "whether %s goes on to ask for another requeue cannot be told", c.Name)
	case !c.IsComplete():
		return verdict(finding.Unknown, c.Gaps[0].At, "not all the watches of %s can be read: %s", c.Name, c.Gaps[0].Why)
	case c.Resyncs() && c.Resync.Period == 0:
		return verdict(finding.Unknown, c.Resync.At, "the work waits for the resync, whose period is not a constant")
	case cover.doubtful != nil && !cover.open:
		return verdict(finding.Unknown, cover.doubtful.At, "whether %s wakes %s for this object and this change cannot be told", cover.doubtful, c.Name)
	case cover.missed.Kind == effect.AnyKind:
		return verdict(finding.Unknown, c.At, "the kind that %s waits for cannot be told", c.Name)
	case cover.missed.Kind == "" && c.Repeats():
		return verdict(finding.Stuck, c.At, "no event is due, and %s can end this pass before it gets to its poll", c.Name)
	case cover.missed.Kind == "":
		return verdict(finding.Stuck, c.At, "no event is due, and no poll of %s is sure to follow", c.Name)
	case c.IsWatching(cover.missed.Kind):
		return verdict(finding.Stuck, c.At, "a predicate of %s drops the event when %s", c.Name, Describe(cover.missed))
	}
	return verdict(finding.Stuck, c.At, "nothing wakes %s when %s", c.Name, Describe(cover.missed))
}

// A cover is how far the watches of a controller stand in for some requeues.
type cover struct {
	sure, doubtful *Watch         // one of each, as by waker
	open           bool           // some wait ends with no event
	missed         effect.Awaited // what it is for, if that is an object
}

func (c *Controller) cover(waits []effect.Wait) cover {
	var found cover
	for _, wait := range waits {
		awaited := c.awaited(wait)
		found.open = found.open || len(awaited) == 0
		for _, a := range awaited {
			switch w, sure := c.waker(a); {
			case sure:
				found.sure = cmp.Or(found.sure, w)
			case w != nil:
				found.doubtful = w
			default:
				found.open, found.missed = true, cmp.Or(found.missed, a)
			}
		}
	}
	return found
}

// Describe puts a into words that can follow "when".
func Describe(a effect.Awaited) string {
	kind := model.ShortKind(a.Kind)
	switch {
	case a.Change == model.Created:
		return "the " + kind + " is created"
	case a.Change == model.Deleted, a.Change == model.DeletionStarted:
		return "the " + kind + " is deleted"
	case a.Change == model.StatusChanged && !a.Guessed:
		return "the " + kind + "'s status changes"
	}
	return "the " + kind + " changes"
}

// A Finding is a finding with what is needed to judge it again in a wider view.
type Finding struct {
	finding.Finding
	Stake Stake
}

// A Source is the result of a rule's pass.
type Source interface {
	Findings() []Finding
}

// Resolve returns f with the impact that v shows, if its own package left that
// unknown, or called it stuck without seeing the resync that an importer asks for.
func (v *View) Resolve(f Finding) finding.Finding {
	if f.Impact < finding.Unknown {
		return f.Finding
	}
	verdict := v.Judge(f.Stake)
	if f.Impact == finding.Unknown || verdict.At.IsValid() && slices.ContainsFunc(v.Controllers, func(c Controller) bool { return c.Resync.At == verdict.At }) {
		f.Impact, f.Path = verdict.Impact, append(slices.Clip(f.Path[:len(f.Path)-1]), verdict.Step(f.Pos))
	}
	return f.Finding
}
