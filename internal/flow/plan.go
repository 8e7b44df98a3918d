package flow

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/model"
	"github.com/reconcilelint/reconcilelint/internal/trace"
)

// A plan is the part of a function that a walk has to run: the values that
// bear on a Result, an error or a branch, and the instructions that touch them.
type plan struct {
	bodies   map[*ssa.Function]*body // the function and its inline closures
	order    []*body
	sites    map[ssa.Instruction]*site
	defers   []*site
	cells    map[ssa.Value]bool // whether each variable can be followed
	followed map[ssa.Value]bool // the values and cells that are, besides the core ones
	size     int
}

// A body is the steps of one function.
type body struct {
	fn    *ssa.Function
	steps [][]ssa.Instruction // by block
	uses  map[ssa.Value]*lifetime
}

// maxDefers is the width of watch.pending.
const maxDefers = 64

func (w *walker) makePlan() {
	w.plan = plan{
		bodies:   make(map[*ssa.Function]*body),
		sites:    make(map[ssa.Instruction]*site),
		cells:    make(map[ssa.Value]bool),
		followed: make(map[ssa.Value]bool),
	}
	w.addBody(w.fn)
	for _, phase := range []func(*body, ssa.Instruction){w.findSites, w.findNeeds, w.findCopies, w.findSteps} {
		for _, b := range w.order {
			for _, block := range b.fn.Blocks {
				for _, instr := range block.Instrs {
					phase(b, instr)
				}
			}
		}
	}
	for _, b := range w.order {
		w.findUses(b)
	}
}

func (w *walker) addBody(fn *ssa.Function) {
	b := &body{fn: fn, steps: make([][]ssa.Instruction, len(fn.Blocks))}
	w.bodies[fn] = b
	w.order = append(w.order, b)
	for _, anon := range fn.AnonFuncs {
		c := w.closure(anon)
		if c.inline {
			w.addBody(anon)
		}
		for _, v := range c.captures {
			if c.loose && (v.written || w.Layout(trace.Pointee(v.cell)).HoldsResult()) {
				w.cells[v.cell] = false
			}
		}
	}
}

func (w *walker) findSites(_ *body, instr ssa.Instruction) {
	if call, ok := instr.(ssa.CallInstruction); ok {
		w.sites[instr] = w.newSite(call)
	}
}

// findSteps keeps instr if it makes or uses something that is followed.
func (w *walker) findSteps(b *body, instr ssa.Instruction) {
	if !w.isStep(instr) {
		return
	}
	if _, ok := instr.(*ssa.Defer); ok {
		if s := w.sites[instr]; len(w.defers) < maxDefers/2 || !w.isTimeless(s) {
			w.defers = append(w.defers, s)
		}
	}
	b.steps[instr.Block().Index] = append(b.steps[instr.Block().Index], instr)
	w.size++
}

// isTimeless reports whether the call s can do nothing but discard a Result,
// so that a function with very many can run them where they stand.
func (w *walker) isTimeless(s *site) bool {
	return s.targets != nil && s.effects.Queue == 0 && len(s.captures) == 0 && !slices.ContainsFunc(s.operands, w.isCore) &&
		!slices.ContainsFunc(s.targets, func(t target) bool { return len(t.Outcomes) == 0 })
}

func (w *walker) isStep(instr ssa.Instruction) bool {
	switch instr := instr.(type) {
	case *ssa.If, *ssa.Jump, *ssa.Return, *ssa.Panic, *ssa.RunDefers, *ssa.Send:
		return true
	case *ssa.Phi:
		return false // it is set on the way into its block
	case *ssa.MakeClosure:
		if instr.Fn.(*ssa.Function).Parent() != nil {
			return w.tracks(instr)
		}
	case *ssa.MakeInterface, *ssa.ChangeInterface:
		if v := instr.(ssa.Value); !w.tracks(v) && isArgument(v) {
			return false // the call sees through it
		}
	case *ssa.UnOp, *ssa.Extract, *ssa.Field:
		return w.tracks(instr.(ssa.Value))
	case *ssa.Store:
		if w.fillsOperand(instr) {
			return false
		}
		if w.isRelay(instr) {
			return true
		}
	case ssa.CallInstruction:
		if w.sites[instr].acts() {
			return true
		}
	}
	v, _ := instr.(ssa.Value)
	return v != nil && w.tracks(v) || slices.ContainsFunc(w.operands(instr), w.tracks)
}

// acts reports whether the call matters whatever its operands and results.
func (s *site) acts() bool {
	switch s.Role {
	case model.Exit, model.Sleep, model.QueueGet:
		return true
	}
	return s.Role.CallsAPI() || s.inline != nil || s.effects.Queue != 0 || len(s.effects.Creates) > 0 ||
		slices.ContainsFunc(s.targets, func(t target) bool { return t.HasResult() || len(t.Outcomes) == 0 })
}

// operands returns the registers and cells that instr reads or writes.
func (w *walker) operands(instr ssa.Instruction) []ssa.Value {
	var values []ssa.Value
	if s := w.sites[instr]; s != nil {
		values = slices.Clone(s.operands)
		if s.isChoice() {
			values = append(values, s.Value)
		}
		for _, c := range s.captures {
			values = append(values, c.cell)
		}
	} else if stores := w.errorLiteral(instr); stores != nil {
		for _, store := range stores {
			values = append(values, store.Val)
		}
	} else {
		for _, operand := range instr.Operands(nil) {
			if *operand != nil {
				values = append(values, *operand)
			}
		}
	}
	for i, v := range values {
		values[i] = trace.Cell(v)
	}
	return values
}

// errorLiteral returns the stores that fill instr, if it is a literal slice of errors.
func (w *walker) errorLiteral(instr ssa.Instruction) []*ssa.Store {
	if slice, ok := instr.(*ssa.Slice); ok && w.isCore(slice) {
		stores, _ := trace.Literal(slice)
		return stores
	}
	return nil
}

// fillsOperand reports whether store fills a slice whose user reads the elements directly.
func (w *walker) fillsOperand(store *ssa.Store) bool {
	slice := trace.Fills(store)
	return slice != nil && (trace.IsVarargs(slice) || w.Layout(store.Val.Type()).IsError())
}

// isArgument reports whether v is used for nothing but arguments.
func isArgument(v ssa.Value) bool {
	return !slices.ContainsFunc(*v.Referrers(), func(use ssa.Instruction) bool {
		switch use := use.(type) {
		case ssa.CallInstruction:
			return false
		case *ssa.Store:
			slice := trace.Fills(use)
			return slice == nil || !trace.IsVarargs(slice)
		}
		return true
	})
}

func isBuiltin(s *site) bool {
	_, ok := s.Value.(*ssa.Builtin)
	return ok
}
