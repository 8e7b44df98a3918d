package flow

import (
	"errors"
	"slices"
	"sync"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/domain"
	"github.com/reconcilelint/reconcilelint/internal/plan"
	"github.com/reconcilelint/reconcilelint/internal/summary"
	"github.com/reconcilelint/reconcilelint/internal/trace"
)

const (
	// Past this many states at one point, further ones keep only their core leaves.
	maxExactStates = 48
	// A function may have baseBudget states, and stepBudget more for each step of its plan.
	baseBudget, stepBudget = 100_000, 40
)

// A walker builds the graph of states of one function.
type walker struct {
	*plan.Plan

	stores     []store
	storeIndex map[storeKey]int
	origins    map[originKey]*origin
	frames     map[frame]*frame
	inputs     []slot

	// Few functions have a requeue, and so need these.
	writes func() map[trace.Place][]ssa.Instruction
	guards func() guards

	nodes   []*node
	index   map[nodeKey]*node
	exits   map[exit]*node
	crowd   map[point]int
	current *node
	at      point // the step being run
	lastID  int32

	outcomes []summary.Outcome
	keeps    []int
	panics   bool
	seen     notes
	events   Events

	scratch   []int
	keyBuffer []byte
}

// A point is a step of the function or of a closure that runs inside it.
type point struct {
	frame *frame
	block *ssa.BasicBlock
	step  int
}

func (at point) next() point { return point{at.frame, at.block, at.step + 1} }

// A node is a state at a point, or a way out of the function.
type node struct {
	at    point
	state *path     // until it has been run
	holds []*origin // the requeues that the state still knows of
	edges []edge
	exit  exit
	index int
}

type nodeKey struct {
	at      point
	watch   watch
	entries string
}

type edge struct {
	to    *node
	marks []mark
}

func newWalker(plan *plan.Plan) *walker {
	w := &walker{
		Plan:       plan,
		stores:     make([]store, 1), // so that slot 0 means none
		storeIndex: make(map[storeKey]int),
		origins:    make(map[originKey]*origin),
		frames:     make(map[frame]*frame),
		exits:      make(map[exit]*node),
		seen:       newNotes(),
	}
	w.writes, w.guards = sync.OnceValue(w.findWrites), sync.OnceValue(w.findGuards)
	// There is about a state a block, and these keys are dear to rehash.
	w.index = make(map[nodeKey]*node, len(w.Func.Blocks))
	w.crowd = make(map[point]int, len(w.Func.Blocks))
	return w
}

// explore runs every state that the function can reach.
func (w *walker) explore() error {
	if len(w.Defers) > plan.MaxDefers {
		return errBudget
	}
	w.current = w.addNode(new(node))
	w.link(w.start(), point{block: w.Func.Blocks[0]})
	for i := 1; i < len(w.nodes); i++ {
		if len(w.nodes) > baseBudget+stepBudget*w.Size {
			return errBudget
		}
		if n := w.nodes[i]; n.state != nil {
			p := n.state
			w.current, w.at, w.lastID, n.state = n, n.at, int32(len(p.entries)), nil
			w.run(p)
		}
	}
	return nil
}

// start returns the state on entry, in which each input may be anything.
func (w *walker) start() *path {
	p := new(path)
	var inputs []atom
	for i, leaf := range w.Own.Inputs {
		a := atom{Value: leaf.Unknown(), id: w.newID()}
		if leaf.IsRequeueField() || leaf.Class == domain.ErrorLeaf {
			a.src = w.origin(originKey{kind: passed, input: i})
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
			rest[0].ref = w.slot(storeKey{n: -1 - i}, l[0].Elem)
			p.set(rest[0].ref, rest[1:1+len(l[0].Elem)]...)
		}
		if len(l) > 0 {
			w.define(p, param, rest[:len(l)]...)
		}
		rest = rest[len(l.Deep()):]
	}
	// A copy of each input outlives it, to learn what the path has assumed.
	for i, a := range inputs {
		w.inputs = append(w.inputs, w.slot(storeKey{n: i}, w.Own.Inputs[i:i+1]))
		p.set(w.inputs[i], a)
	}
	return p
}

// run continues p from w.at until it forks or leaves the block.
func (w *walker) run(p *path) {
	for {
		var forks []*path
		switch instr := w.Steps(w.at.block)[w.at.step].(type) {
		case *ssa.If:
			w.branch(p, instr)
			return
		case *ssa.Jump:
			w.jump(p, w.at.block.Succs[0])
			return
		case *ssa.Panic:
			w.panics = true
			return
		case *ssa.Return:
			w.leave(p, instr)
			return
		case *ssa.Defer:
			if i := slices.Index(w.Defers, w.Call(instr)); i >= 0 {
				p.pending |= 1 << i
				forks = []*path{p}
			} else {
				forks = w.call(p, w.Call(instr))
			}
		case *ssa.RunDefers:
			if s := w.nextDeferred(p); s != nil {
				w.startCall(p, s, w.at)
				return
			}
			forks = []*path{p}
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
		if len(forks) != 1 || forks[0].justOwed() || len(forks[0].entries) > 2*domain.MaxLeaves {
			for _, p := range forks {
				w.link(p, w.at.next())
			}
			return
		}
		p, w.at = forks[0], w.at.next()
	}
}

func (p *path) justOwed() bool {
	return slices.ContainsFunc(p.marks, func(m mark) bool { return m.kind == owed || m.kind == pairedUp })
}

// link adds an edge from the current node to the state of p at the given point.
func (w *walker) link(p *path, at point) {
	w.prune(p, at)
	key := nodeKey{at: at, watch: p.watch, entries: w.canonicalize(p)}
	n := w.index[key]
	if n == nil && w.crowd[at] >= maxExactStates {
		if w.blur(p) {
			p.mark(blocked, nil, nil) // what was forgotten may have answered a requeue
		}
		key.entries = w.canonicalize(p)
		n = w.index[key]
	}
	marks := p.marks
	if n == nil {
		p.marks = nil
		n = w.addNode(&node{at: at, state: p, holds: p.requeues()})
		w.index[key] = n
		w.crowd[at]++
	}
	w.current.edges = append(w.current.edges, edge{n, marks})
}

func (w *walker) addNode(n *node) *node {
	n.index = len(w.nodes)
	w.nodes = append(w.nodes, n)
	return n
}

func (p *path) requeues() []*origin {
	var held []*origin
	for _, e := range p.entries {
		o := e.mate
		if e.Has(domain.InRequeue | domain.BesideRequeue) {
			o = e.src
		}
		if o != nil && !slices.Contains(held, o) {
			held = append(held, o)
		}
	}
	return held
}

func (w *walker) branch(p *path, instr *ssa.If) {
	cond := w.scalar(p, instr.Cond)
	w.noteTest(p, cond, instr)
	if cond.Has(domain.BesideRequeue) {
		w.noteDecider(cond.src, instr)
	}
	for i, want := range []domain.Value{domain.PositiveValue, domain.ZeroValue} {
		if cond.May&want.May == 0 {
			continue
		}
		q := p
		if i == 0 && cond.May != domain.Positive {
			q = p.clone()
		}
		w.narrow(q, cond, want)
		w.enterBranch(q, cond, w.at.block.Succs[i])
		w.jump(q, w.at.block.Succs[i])
	}
}

func (w *walker) jump(p *path, to *ssa.BasicBlock) {
	from := slices.Index(to.Preds, w.at.block)
	var values [][]atom
	for _, phi := range trace.Phis(to) {
		values = append(values, w.read(p, phi.(*ssa.Phi).Edges[from]))
	}
	for i, phi := range trace.Phis(to) {
		w.define(p, phi.(*ssa.Phi), values[i]...)
	}
	if region := p.failure.region; region != nil && region.Parent() == to.Parent() && !region.Dominates(to) {
		w.leaveBranch(p)
	}
	w.link(p, point{w.at.frame, to, 0})
}

var errBudget = errors.New("too many paths")

// Walk returns the contract and the events of fn, including those of the
// closures that it calls or defers itself. The contract is nil if fn has
// none, or is such a closure.
func Walk(pkg *plan.Package, fn *ssa.Function) (*summary.Contract, *Events, error) {
	plan := pkg.Plan(fn)
	if plan == nil {
		return nil, nil, nil
	}
	w := newWalker(plan)
	if err := w.explore(); err != nil {
		return nil, nil, err
	}
	w.settle()
	events := w.events // a copy, so that the graph can be freed
	return w.contract(), &events, nil
}
