package interp

import (
	"errors"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/domain"
	"github.com/reconcilelint/reconcilelint/internal/plan"
	"github.com/reconcilelint/reconcilelint/internal/trace"
)

const (
	// A function may have baseBudget states, and stepBudget more for each step of its plan.
	baseBudget, stepBudget = 100_000, 40
)

// A walker builds the graph of one function.
type walker struct {
	*Graph

	holders     []holder
	holderIndex map[holderKey]int
	origins     map[originKey]*Origin
	frames      map[frame]*frame
	inputs      []slot
	reached     map[*plan.Call]bool

	index map[nodeKey]*Node
	schedule
	forgotten map[slot]bool // by some widening
	current   *Node
	at        Point // the step being run
	lastID    int32

	epoch     int // counts the calls of prune
	keyBuffer []byte
}

type nodeKey struct {
	at      Point
	control control
	entries string
}

var errBudget = errors.New("too many paths")

// Walk returns the graph of a function. It fails if that would be too large.
func Walk(p *plan.Plan) (*Graph, error) {
	w := &walker{
		Graph:       &Graph{Plan: p},
		holders:     make([]holder, 1), // so that slot 0 means none
		holderIndex: make(map[holderKey]int),
		origins:     make(map[originKey]*Origin),
		frames:      make(map[frame]*frame),
		reached:     make(map[*plan.Call]bool),
		// There is about a state a block, and these keys are dear to rehash.
		index:     make(map[nodeKey]*Node, len(p.Func.Blocks)),
		schedule:  newSchedule(p),
		forgotten: make(map[slot]bool),
	}
	if err := w.explore(); err != nil {
		return nil, err
	}
	return w.Graph, nil
}

// explore runs every state that the function can reach.
func (w *walker) explore() error {
	if len(w.Defers) > plan.MaxDefers {
		return errBudget
	}
	w.current = w.addNode(new(Node))
	w.link(w.start(), Point{Block: w.Func.Blocks[0]})
	for stop := w.nextStop(); stop != nil; stop = w.nextStop() {
		if len(w.Nodes) > baseBudget+stepBudget*w.Size {
			return errBudget
		}
		w.widen(stop)
		for _, n := range w.take(stop) {
			if p := n.state; p != nil {
				w.current, w.at, w.lastID, n.state = n, n.At, int32(len(p.entries)), nil
				w.run(p)
			}
		}
	}
	return nil
}

// start returns the state on entry, in which each input may be anything.
func (w *walker) start() *state {
	p := new(state)
	var inputs []Atom
	for i, leaf := range w.Own.Inputs {
		a := Atom{Value: leaf.Unknown(), id: w.newID()}
		if leaf.IsRequeueField() || leaf.Class == domain.ErrorLeaf {
			a.Origin = w.origin(originKey{Kind: Input, input: i})
		}
		if leaf.IsRequeueField() {
			a.Traits = domain.InRequeue
		}
		inputs = append(inputs, a)
	}
	rest := inputs
	for i, l := range w.Own.Params {
		param := w.Func.Params[i]
		if len(l) > 0 && l[0].Elem != nil {
			rest[0].ref = w.slot(holderKey{n: -1 - i}, l[0].Elem)
			p.set(rest[0].ref, rest[1:1+len(l[0].Elem)]...)
		}
		if len(l) > 0 {
			w.define(p, param, rest[:len(l)]...)
		}
		rest = rest[len(l.Deep()):]
	}
	// A copy of each input outlives it, to learn what the path has assumed.
	for i, a := range inputs {
		w.inputs = append(w.inputs, w.slot(holderKey{n: i}, w.Own.Inputs[i:i+1]))
		p.set(w.inputs[i], a)
	}
	return p
}

// run continues p from w.at until it forks or leaves the block.
func (w *walker) run(p *state) {
	for {
		var forks []*state
		instr := w.Steps(w.at.Block)[w.at.Step]
		if w.accessPaths(p, instr) {
			w.at = w.at.next()
			continue
		}
		switch instr := instr.(type) {
		case *ssa.If:
			w.branch(p, instr)
			return
		case *ssa.Jump:
			p.cause = cause{}
			w.jump(p, w.at.Block.Succs[0])
			return
		case *ssa.Panic:
			w.Panics = true
			return
		case *ssa.Return:
			w.leave(p, instr)
			return
		case *ssa.Defer:
			if i := slices.Index(w.Defers, w.Call(instr)); i >= 0 {
				p.pending |= 1 << i
				forks = []*state{p}
			} else {
				forks = w.call(p, w.Call(instr))
			}
		case *ssa.RunDefers:
			if s := w.nextDeferred(p); s != nil {
				w.startCall(p, s, w.at)
				return
			}
			forks = []*state{p}
		case ssa.CallInstruction:
			if s := w.Call(instr); s.Inline != nil {
				w.startCall(p, s, w.at.next())
				return
			}
			forks = w.call(p, w.Call(instr))
		default:
			forks = w.step(p, instr)
		}

		// A requeue is owed from a node on, and a long block must shed its dead registers.
		if len(forks) != 1 || forks[0].justGotRequeue() || len(forks[0].entries) > 2*domain.MaxLeaves {
			for _, p := range forks {
				w.link(p, w.at.next())
			}
			return
		}
		p, w.at = forks[0], w.at.next()
	}
}

func (p *state) justGotRequeue() bool {
	return slices.ContainsFunc(p.marks, func(m Mark) bool {
		return m.Kind == ArrivedPaired || m.Kind == Incurred && (m.Origin.Is(Written) || m.Origin.Is(Received))
	})
}

// link adds an edge from the current node to the state of p at the given point.
func (w *walker) link(p *state, at Point) {
	marks := p.marks
	w.current.Edges = append(w.current.Edges, Edge{w.node(p, at), marks})
}

// node returns the node for p at the given point, which it makes and schedules if need be.
func (w *walker) node(p *state, at Point) *Node {
	w.prune(p, at)
	key := nodeKey{at, p.control, w.canonicalize(p)}
	n := w.index[key]
	if n == nil {
		p.marks = nil
		n = w.addNode(&Node{At: at, state: p, origins: p.origins()})
		w.index[key] = n
		w.enqueue(n)
	}
	return n
}

func (w *walker) addNode(n *Node) *Node {
	n.Index = len(w.Nodes)
	w.Nodes = append(w.Nodes, n)
	return n
}

func (w *walker) branch(p *state, instr *ssa.If) {
	cond := w.scalar(p, instr.Cond)
	w.noteTest(p, cond, instr)
	for i, want := range []domain.Value{domain.PositiveValue, domain.ZeroValue} {
		if cond.May&want.May == 0 {
			continue
		}
		q := p
		if i == 0 && cond.May != domain.Positive {
			q = p.clone()
		}
		w.narrow(q, cond, want)
		q.enterArm(cond, instr, w.at.Block.Succs[i])
		w.jump(q, w.at.Block.Succs[i])
	}
}

func (w *walker) jump(p *state, to *ssa.BasicBlock) {
	from := slices.Index(to.Preds, w.at.Block)
	var values [][]Atom
	for _, phi := range trace.Phis(to) {
		values = append(values, w.read(p, phi.(*ssa.Phi).Edges[from]))
	}
	for i, phi := range trace.Phis(to) {
		w.define(p, phi.(*ssa.Phi), values[i]...)
	}
	w.link(p, Point{w.at.frame, to, 0})
}
