package apierror

import (
	"cmp"
	"go/token"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/check/obligation"
	"github.com/reconcilelint/reconcilelint/internal/effect"
	"github.com/reconcilelint/reconcilelint/internal/interp"
	"github.com/reconcilelint/reconcilelint/internal/model"
	"github.com/reconcilelint/reconcilelint/internal/plan"
	"github.com/reconcilelint/reconcilelint/internal/summary"
	"github.com/reconcilelint/reconcilelint/internal/trace"
)

// Faults are what the checks found. The position of a call is that of its left
// parenthesis, and the position of a return that of its keyword.
type Faults struct {
	Swallows  []Swallow
	Terminals []MadeTerminal
	Absences  []Absence
	Drops     []Drop
	Nils      []Nil
}

// Add appends the faults of another function.
func (f *Faults) Add(more Faults) {
	f.Swallows = append(f.Swallows, more.Swallows...)
	f.Terminals = append(f.Terminals, more.Terminals...)
	f.Absences = append(f.Absences, more.Absences...)
	f.Drops = append(f.Drops, more.Drops...)
	f.Nils = append(f.Nils, more.Nils...)
}

// An APICall is a call that can return an API error, itself or through helpers.
type APICall struct {
	Pos    token.Pos
	Callee string
	Wait   effect.Wait // for what would make it succeed
	Cached bool        // it fails only until the object is in a cache
}

// A Swallow is a return of no requeue and a nil error
// from the branch for an unclassified API error.
type Swallow struct {
	Return token.Pos
	From   APICall
	Func   *ssa.Function
	// Decides says that what the function returns decides a retry: it has a Result, or a worker calls it.
	Decides bool
	Subject Subject
	Cached  bool // the call only reads, and from the cache
	OwnKey  bool // the call gets the object that the request names
	Changes bool // the function writes the kind that the call lists
	Event   bool // what it returns is not nil, but an event
	Carried bool // or a carrier that means success
	Quiet   bool // the branch does no more than log
	Logged  bool
	Slip    bool      // it returns another error, which is nil, in place of this one
	Defer   token.Pos // where a deferred function clears the error, if one does
}

// MadeTerminal is an API error that may pass being made permanent.
type MadeTerminal struct {
	Pos        token.Pos // the call or the return
	By         string    // the function or sentinel
	From       APICall
	Classified bool
	Reason     string // if it is known
}

// An Absence is an unclassified failure of Probe that leads to Create.
type Absence struct {
	Probe, Create APICall
}

// A checker asks its questions of one graph.
type checker struct {
	*interp.Graph
	outcomes []summary.Outcome
	faults   Faults
	acting   map[*ssa.BasicBlock]bool // as by acts
	onTick   map[*ssa.BasicBlock]bool

	failures, refusals branches
}

// Check returns the faults in g. In outcomes, which are those of g.Exits,
// it notes the results that tell of an API error which the function keeps to itself.
func Check(g *interp.Graph, owed []*obligation.Obligation, outcomes []summary.Outcome) Faults {
	c := &checker{Graph: g, outcomes: outcomes, acting: make(map[*ssa.BasicBlock]bool), onTick: trace.OnTick(g.Func)}
	c.failures, c.refusals = newBranches(isFailure), newBranches(c.isRefusal)
	failures := slices.DeleteFunc(slices.Clone(owed), func(o *obligation.Obligation) bool { return o.Kind != obligation.Failure })
	// Of two errors that end at one place, the later is the one that the code there is about.
	for _, o := range slices.Backward(failures) {
		(&failure{checker: c, origin: o.Origin}).follow(o)
	}
	c.findAbandoned()
	c.findNils()

	// One cause gives one finding.
	explained := make(map[token.Pos]bool)
	for _, s := range c.faults.Swallows {
		explained[s.From.Pos] = true
	}
	for _, a := range c.faults.Absences {
		explained[a.Probe.Pos] = true
	}
	for _, n := range c.faults.Nils {
		explained[n.Meant.Pos] = true
	}
	for _, o := range failures {
		if pos := o.Origin.Pos(); !explained[pos] {
			explained[pos] = c.findDrop(o)
		}
	}
	c.findUnread(explained)
	return Faults{
		Swallows:  onePerPlace(c.faults.Swallows, func(s Swallow) token.Pos { return s.Return }),
		Terminals: onePerPlace(c.faults.Terminals, func(t MadeTerminal) token.Pos { return t.Pos }),
		Absences:  onePerPlace(c.faults.Absences, func(a Absence) token.Pos { return a.Probe.Pos }),
		Drops:     onePerPlace(c.faults.Drops, Drop.Pos),
		Nils:      onePerPlace(c.faults.Nils, func(n Nil) token.Pos { return n.Pos }),
	}
}

// onePerPlace keeps the first fault at each position.
func onePerPlace[F any](faults []F, pos func(F) token.Pos) []F {
	slices.SortStableFunc(faults, func(a, b F) int { return cmp.Compare(pos(a), pos(b)) })
	return slices.CompactFunc(faults, func(a, b F) bool { return pos(a) == pos(b) })
}

func (c *checker) apiCall(s *plan.Call, notFound bool) APICall {
	return APICall{s.Pos(), s.Name, c.Effects.Failure(s.Instr, notFound), s.Role == model.CacheRead}
}
