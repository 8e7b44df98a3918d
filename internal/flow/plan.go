package flow

import (
	"go/token"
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
			if c.loose && (v.written || w.layout(trace.Pointee(v.cell)).holdsResult()) {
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

// findNeeds follows the values that instr decides something by.
func (w *walker) findNeeds(b *body, instr ssa.Instruction) {
	switch instr := instr.(type) {
	case *ssa.If:
		w.follow(instr.Cond)
	case *ssa.Return:
		for _, v := range instr.Results {
			if l := w.layout(v.Type()); len(l) > 0 && (w.shape(b.fn.Signature).hasResult() || l[0].decides()) {
				w.follow(v)
			}
		}
	case *ssa.Store:
		if field, ok := instr.Addr.(*ssa.FieldAddr); ok && w.isCore(field.X) {
			w.follow(instr.Val)
		}
	case ssa.CallInstruction:
		s := w.sites[instr]
		for _, v := range s.operands {
			if l := w.layout(v.Type()); len(l) > 0 && (s.inline != nil || s.targets != nil && l[0].decides()) {
				w.follow(v)
			}
		}
		if s.isChoice() {
			w.follow(s.Value)
		}
		if s.Role == model.QueueGet && s.value() != nil {
			w.follow(s.value())
		}
	}
	if v, ok := instr.(ssa.Value); ok && (w.isCore(v) || w.isIdleTest(v)) {
		w.follow(v)
	}
}

// isIdleTest reports whether v is a condition whose branch the builder has
// removed because both arms lead to one place, as with a continue that ends a loop.
func (w *walker) isIdleTest(v ssa.Value) bool {
	l := w.layout(v.Type())
	return len(l) == 1 && l[0].class == boolLeaf && len(*v.Referrers()) == 0
}

// findCopies follows the reads of a Result's fields, and of the flags that they
// may have been copied to, so that none leaves the function unseen.
func (w *walker) findCopies(_ *body, instr ssa.Instruction) {
	switch v := instr.(type) {
	case *ssa.Field:
		w.followed[v] = w.followed[v] || w.isCore(v.X) && len(w.layout(v.Type())) > 0
	case *ssa.FieldAddr:
		w.followed[v] = w.followed[v] || w.isCore(v.X)
	case *ssa.UnOp:
		if l := w.layout(v.Type()); v.Op == token.MUL && len(l) > 0 && w.followed[trace.Cell(v.X)] {
			_, field := v.X.(*ssa.FieldAddr)
			w.followed[v] = w.followed[v] || field || l[0].class == boolLeaf
		}
	}
}

// follow adds v to the plan, with the values that it is computed from.
func (w *walker) follow(v ssa.Value) {
	if _, cell := v.(*ssa.Alloc); cell || w.followed[v] || len(w.layout(v.Type())) == 0 {
		return
	}
	switch v := v.(type) {
	case *ssa.Const, *ssa.Function, *ssa.Global, *ssa.FreeVar:
	case *ssa.UnOp:
		if v.Op != token.MUL {
			w.followed[v] = true
			w.follow(v.X)
		} else if w.followCell(trace.Cell(v.X)) || trace.Global(v) != nil && w.isCore(v) {
			w.followed[v] = true
		} else if w.isCore(v.X) || w.isCore(v) {
			w.followed[v] = true
		}
	case *ssa.BinOp, *ssa.Phi, *ssa.Convert, *ssa.ChangeType, *ssa.Extract, *ssa.TypeAssert:
		w.followed[v] = true
		for _, operand := range v.(ssa.Instruction).Operands(nil) {
			w.follow(*operand)
		}
	case *ssa.Call:
		w.followed[v] = true
		if s := w.sites[v]; s.Role == model.MatchText || s.Role == model.NewError || isBuiltin(s) {
			for _, arg := range v.Call.Args {
				w.follow(arg)
			}
		} else if s.Role == model.FormatError {
			for _, operand := range s.operands {
				if call, ok := operand.(*ssa.Call); ok && w.sites[call].Role == model.Describe {
					w.follow(call)
				}
			}
		}
	default:
		w.followed[v] = true
	}
}

// followCell adds the variable at addr to the plan, if it is one that can be followed.
func (w *walker) followCell(addr ssa.Value) bool {
	if !w.isCell(addr) {
		return false
	}
	if !w.followed[addr] {
		w.followed[addr] = true
		for _, use := range trace.Uses(addr) {
			if store, ok := use.(*ssa.Store); ok && w.bodies[store.Parent()] != nil {
				w.follow(store.Val)
			}
		}
	}
	return true
}

// isCell reports whether addr is a variable whose every change the walk can see.
func (w *walker) isCell(addr ssa.Value) bool {
	alloc, ok := addr.(*ssa.Alloc)
	if !ok {
		return false
	}
	if _, ok := w.cells[addr]; !ok {
		l := w.layout(trace.Pointee(addr))
		w.cells[addr] = len(l) > 0 && alloc.Comment != "rangeindex" &&
			!slices.ContainsFunc(trace.Uses(addr), func(use ssa.Instruction) bool { return w.leaks(addr, use) })
	}
	return w.cells[addr]
}

// leaks reports whether use lets the variable at addr change behind the walk's back.
func (w *walker) leaks(addr ssa.Value, use ssa.Instruction) bool {
	switch use := use.(type) {
	case *ssa.UnOp:
		return false
	case *ssa.Store:
		_, local := trace.Cell(use.Addr).(*ssa.Alloc)
		return trace.Cell(use.Addr) != addr && !(local && w.isCore(addr))
	case *ssa.FieldAddr, *ssa.Call, *ssa.Defer, *ssa.Return, *ssa.Phi, *ssa.BinOp:
		return !w.isCore(addr)
	case *ssa.MakeInterface:
		return !w.isCore(addr) || !isArgument(use)
	}
	return true
}

func (w *walker) isCore(v ssa.Value) bool { return w.layout(v.Type()).isCore() }

// tracks reports whether the walk has leaves for the register or cell v.
func (w *walker) tracks(v ssa.Value) bool {
	if _, ok := v.(*ssa.Alloc); ok {
		return (w.followed[v] || w.layout(trace.Pointee(v)).isCore()) && w.isCell(v)
	}
	_, param := v.(*ssa.Parameter)
	return w.followed[v] || param && w.isCore(v)
}

// findSteps keeps instr if it makes or uses something that is followed.
func (w *walker) findSteps(b *body, instr ssa.Instruction) {
	if !w.isStep(instr) {
		return
	}
	if _, ok := instr.(*ssa.Defer); ok {
		if len(w.defers) == maxDefers {
			panic(ErrBudget)
		}
		w.defers = append(w.defers, w.sites[instr])
	}
	b.steps[instr.Block().Index] = append(b.steps[instr.Block().Index], instr)
	w.size++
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
		slices.ContainsFunc(s.targets, func(t target) bool { return t.hasResult() || len(t.Outcomes) == 0 })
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
	array := arrayOf(store)
	return array != nil && (array.Comment == "varargs" || array.Comment == "slicelit" && w.layout(store.Val.Type()).isError())
}

func arrayOf(store *ssa.Store) *ssa.Alloc {
	elem, ok := store.Addr.(*ssa.IndexAddr)
	if !ok {
		return nil
	}
	array, _ := elem.X.(*ssa.Alloc)
	return array
}

// isArgument reports whether v is used for nothing but arguments.
func isArgument(v ssa.Value) bool {
	return !slices.ContainsFunc(*v.Referrers(), func(use ssa.Instruction) bool {
		switch use := use.(type) {
		case ssa.CallInstruction:
			return false
		case *ssa.Store:
			array := arrayOf(use)
			return array == nil || array.Comment != "varargs"
		}
		return true
	})
}

func isBuiltin(s *site) bool {
	_, ok := s.Value.(*ssa.Builtin)
	return ok
}
