package apierror

import (
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/check/obligation"
	"github.com/reconcilelint/reconcilelint/internal/domain"
	"github.com/reconcilelint/reconcilelint/internal/effect"
	"github.com/reconcilelint/reconcilelint/internal/interp"
	"github.com/reconcilelint/reconcilelint/internal/model"
)

// A Response is what a function does when one call fails for one reason.
// It is zero if that cannot be told.
type Response struct {
	// Retry is a return that asks for a retry, provided that every path does. Polls says that it has no error.
	Retry *ssa.Return
	Polls bool
	// Stops are the returns that report success because of that reason, and skip all other calls to the API.
	Stops []*ssa.Return
}

// Responses are those to the two reasons that say something about an object.
type Responses struct{ NotFound, Conflict Response }

// ResponsesOf returns the responses to the failure of each API call in g.
func ResponsesOf(g *interp.Graph, owed []*obligation.Obligation) map[ssa.Instruction]Responses {
	found := make(map[ssa.Instruction]Responses)
	for _, o := range owed {
		if o.Kind != obligation.Failure {
			continue
		}
		var r Responses
		effects := o.Origin.Call.Effects
		if len(effects.Kinds(model.VerbGet))+len(effects.Kinds(model.VerbDelete)) > 0 {
			r.NotFound = respond(g, o, "NotFound")
		}
		if len(effects.Kinds(model.VerbUpdate))+len(effects.Kinds(model.VerbStatus)) > 0 {
			r.Conflict = respond(g, o, "Conflict")
		}
		found[o.Origin.Instr] = r
	}
	return found
}

// An answer is what a path has done about an error of one reason.
type answer struct {
	recognised bool // a test for the reason has succeeded
	wrote      bool // it has since created an object
	wentOn     bool // it has called the API since it was recognised
}

func respond(g *interp.Graph, o *obligation.Obligation, reason string) Response {
	unclear := false
	cross := func(a answer, _ *interp.Node, e interp.Edge) (answer, bool) {
		for _, m := range e.Marks {
			switch own := m.Origin == o.Origin; {
			case own && (m.Kind == interp.Cleared || m.Kind == interp.Incurred && a.wentOn):
				return a, false
			case own && m.Kind == interp.Classified:
				other, isReason := strings.CutPrefix(m.Value.Is, domain.ReasonLabel)
				if unclear = unclear || !isReason; other != reason {
					return a, false
				}
				a.recognised = true
			case m.Kind == interp.Called && !g.IsDeferred(m.Instr):
				a = a.after(g.Call(m.Instr).Effects.Accesses, reason)
			}
		}
		return a, !unclear
	}
	// A path that fails the test for the reason shows nothing, so it counts only if there is no such test.
	exits := make(map[bool][]*obligation.Trail[answer])
	for t := range obligation.Follow(o, cross) {
		if t.Node.Exit != nil {
			exits[t.State.recognised] = append(exits[t.State.recognised], t)
		}
	}
	if unclear {
		return Response{}
	}
	var r Response
	trails, always := exits[len(exits[true]) > 0], true
	for _, t := range trails {
		switch e := t.Node.Exit; {
		case t.State.wrote, e.Err.Has(domain.Terminal), e.Err.Sentinel() != "", strings.HasPrefix(e.Err.Is, domain.TypeLabel):
			always = false // a caller may know what to make of such an error
		case e.Err.May == domain.Positive, e.Err.Origin == o.Origin && e.Err.May != domain.Zero:
			r.Retry, r.Polls = e.Return, false
		case !e.Done && !t.State.wentOn:
			r.Retry, r.Polls = e.Return, true
		default:
			always = false
			if t.State.recognised && !t.State.wentOn && e.MaySucceed() && !slices.Contains(r.Stops, e.Return) {
				r.Stops = append(r.Stops, e.Return)
			}
		}
	}
	if !always {
		r.Retry = nil
	}
	return r
}

// after returns a as it is once accesses are made. To note a missing object in the status changes nothing.
func (a answer) after(accesses []effect.Access, reason string) answer {
	for _, access := range accesses {
		if access.Verb != model.VerbStatus || reason == "Conflict" {
			a.wentOn = a.wentOn || a.recognised
			a.wrote = a.wrote || access.Verb.Creates()
		}
	}
	return a
}
