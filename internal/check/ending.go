package check

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/check/apierror"
	"github.com/reconcilelint/reconcilelint/internal/check/obligation"
	"github.com/reconcilelint/reconcilelint/internal/domain"
	"github.com/reconcilelint/reconcilelint/internal/interp"
	"github.com/reconcilelint/reconcilelint/internal/trace"
)

// Endings say how a function can end. They outlive its graph.
type Endings struct {
	Stops     []Stop
	Responses map[ssa.Instruction]apierror.Responses // by call

	ahead map[*ssa.BasicBlock]prospect
	stops map[*ssa.Return]int // its index
	asks  bool                // some exit does
}

// A Stop is a return that can ask for no retry.
type Stop struct {
	Return   *ssa.Return
	Terminal bool // it does so only with a terminal error
}

// A prospect is how the function can end from some point on, unless an API call fails.
type prospect struct {
	quits    bool // with no requeue, and with no error that is sure and retried
	succeeds bool // with no requeue and no error
	asks     bool
	asker    ssa.Instruction // what every such requeue comes from, if that is one thing
}

func (p prospect) or(q prospect) prospect {
	if q.asks && !p.asks {
		p.asker = q.asker
	} else if q.asks && p.asker != q.asker {
		p.asker = nil
	}
	p.quits, p.succeeds, p.asks = p.quits || q.quits, p.succeeds || q.succeeds, p.asks || q.asks
	return p
}

func (p prospect) asksBesides(call ssa.Instruction) bool {
	return p.asks && (p.asker == nil || p.asker != call)
}

func (e Endings) from(block *ssa.BasicBlock) (prospect, bool) {
	for ; block != nil; block = block.Idom() {
		if p, ok := e.ahead[block]; ok {
			return p, true
		}
	}
	return prospect{}, false
}

// IsPolled reports whether the function, once in block, goes on to ask for a requeue or to return an error.
func (e Endings) IsPolled(block *ssa.BasicBlock) bool {
	p, known := e.from(block)
	return known && e.asks && !p.quits
}

// MayAsk reports whether the function, once in block, can end with a requeue.
func (e Endings) MayAsk(block *ssa.BasicBlock) bool {
	p, _ := e.from(block)
	return p.asks
}

// MayBePolled reports whether the function, once in block, is not seen to succeed without a requeue,
// and may ask for one that does not come from call. Or else it leaves that to the state that it is in:
//
//	return r.Later, nil
//	return state.Handle(ctx, app)
func (e Endings) MayBePolled(block *ssa.BasicBlock, call ssa.Instruction) bool {
	p, _ := e.from(block)
	return p.asksBesides(call) && (!p.succeeds || trace.IsDispatch(p.asker))
}

// EndsQuietly reports whether the function, once in block, can succeed, and asks for
// no requeue on any path, other than one that it gets from call.
func (e Endings) EndsQuietly(block *ssa.BasicBlock, call ssa.Instruction) bool {
	p, known := e.from(block)
	return !known || p.succeeds && !p.asksBesides(call)
}

// CanStopAt reports whether ret is one of the Stops.
func (e Endings) CanStopAt(ret *ssa.Return) bool {
	_, ok := e.stops[ret]
	return ok
}

func endingsOf(g *interp.Graph, owed []*obligation.Obligation) Endings {
	index := make(map[*ssa.Return]int)
	found := Endings{Responses: apierror.ResponsesOf(g, owed), ahead: prospects(g), stops: index}
	for _, e := range g.Exits {
		found.asks = found.asks || asking(g, e) >= 0
		if terminal := e.Err.Has(domain.Terminal); terminal || e.Done && e.MaySucceed() {
			if _, ok := index[e.Return]; !ok {
				index[e.Return], found.Stops = len(found.Stops), append(found.Stops, Stop{e.Return, true})
			}
			found.Stops[index[e.Return]].Terminal = found.Stops[index[e.Return]].Terminal && terminal
		}
	}
	return found
}

// asking returns the output of e that asks for a requeue, or -1.
func asking(g *interp.Graph, e *interp.Exit) int {
	return g.Own.Asking(func(i int) domain.Value { return e.Outputs[i].Value })
}

func prospectOf(g *interp.Graph, e *interp.Exit) prospect {
	i := asking(g, e)
	p := prospect{
		quits:    e.Err.Has(domain.Terminal) || i < 0 && e.Err.May != domain.Positive,
		succeeds: e.Done && e.MaySucceed(),
		asks:     !e.Done && e.Err.May != domain.Positive,
	}
	if i >= 0 && e.Outputs[i].Origin != nil {
		p.asker = e.Outputs[i].Origin.Instr
	}
	return p
}

func prospects(g *interp.Graph) map[*ssa.BasicBlock]prospect {
	incoming := make([][]*interp.Node, len(g.Nodes))
	ahead := make([]prospect, len(g.Nodes))
	var work []*interp.Node
	for _, n := range g.Nodes {
		for _, e := range n.Edges {
			// if apierrors.IsNotFound(err) { return Result{}, nil }
			if !slices.ContainsFunc(e.Marks, func(m interp.Mark) bool { return m.Kind == interp.BranchedOnError }) {
				incoming[e.To.Index] = append(incoming[e.To.Index], n)
			}
		}
		if n.Exit != nil {
			ahead[n.Index], work = prospectOf(g, n.Exit), append(work, n)
		}
	}
	for i := 0; i < len(work); i++ {
		for _, from := range incoming[work[i].Index] {
			if p := ahead[from.Index].or(ahead[work[i].Index]); p != ahead[from.Index] {
				ahead[from.Index], work = p, append(work, from)
			}
		}
	}
	byBlock := make(map[*ssa.BasicBlock]prospect)
	for _, n := range g.Nodes {
		if n.At.Block != nil {
			byBlock[n.At.Block] = byBlock[n.At.Block].or(ahead[n.Index])
		}
	}
	return byBlock
}
