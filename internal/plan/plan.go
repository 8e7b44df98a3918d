package plan

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/domain"
	"github.com/reconcilelint/reconcilelint/internal/model"
	"github.com/reconcilelint/reconcilelint/internal/trace"
)

// A Plan is the part of a function that a walk has to run: the values that
// bear on a Result, an error or a branch, and the instructions that touch them.
type Plan struct {
	*Package
	Func *ssa.Function
	Own  *domain.Shape // of Func

	Defers []*Call // the deferred calls that must wait for the function's end
	Size   int     // the number of steps

	bodies   map[*ssa.Function]*body // the function and its inline closures
	order    []*body
	calls    map[ssa.Instruction]*Call
	cells    map[ssa.Value]bool // whether each variable can be followed
	followed map[ssa.Value]bool // the values and cells that are, besides the core ones
	paths
}

// A body is the steps of one function.
type body struct {
	fn    *ssa.Function
	steps [][]ssa.Instruction // by block
	uses  map[ssa.Value]*lifetime

	paths     []trace.Path // those that decide something
	reads     map[trace.Path][]ssa.Value
	cells     map[ssa.Value][]aliasedCell // by root
	clobbered []*PathCell                 // since the last step
}

// MaxDefers is how many deferred calls a walk can keep pending.
const MaxDefers = 64

// Plan returns the plan of fn and of the closures that it calls or defers itself.
// It returns nil if fn is such a closure, or if a walk could tell nothing.
func (pkg *Package) Plan(fn *ssa.Function) *Plan {
	if fn.Blocks == nil || fn.Parent() != nil && pkg.closure(fn).inline || !pkg.matters(fn) {
		return nil
	}
	p := &Plan{
		Package:  pkg,
		Func:     fn,
		Own:      pkg.Shape(fn.Signature),
		bodies:   make(map[*ssa.Function]*body),
		calls:    make(map[ssa.Instruction]*Call),
		cells:    make(map[ssa.Value]bool),
		followed: make(map[ssa.Value]bool),
		paths: paths{
			reads:    make(map[ssa.Value]*PathCell),
			assigns:  make(map[ssa.Instruction]*PathCell),
			clobbers: make(map[ssa.Instruction][]*PathCell),
		},
	}
	p.addBody(p.Func)
	p.eachInstruction(p.findCalls)
	p.eachInstruction(p.findNeeds)
	for _, b := range p.order {
		p.findPathCells(b)
	}
	p.eachInstruction(p.findCopies)
	p.eachInstruction(p.findSteps)
	for _, b := range p.order {
		p.findUses(b)
	}
	return p
}

func (p *Plan) eachInstruction(visit func(*body, ssa.Instruction)) {
	for _, b := range p.order {
		for _, block := range b.fn.Blocks {
			for _, instr := range block.Instrs {
				visit(b, instr)
			}
		}
	}
}

// Includes reports whether fn is the function or one of its inline closures.
func (p *Plan) Includes(fn *ssa.Function) bool { return p.bodies[fn] != nil }

// Funcs returns the function and its inline closures.
func (p *Plan) Funcs() []*ssa.Function {
	var funcs []*ssa.Function
	for _, b := range p.order {
		funcs = append(funcs, b.fn)
	}
	return funcs
}

// Steps returns the instructions of block that a walk has to run.
func (p *Plan) Steps(block *ssa.BasicBlock) []ssa.Instruction {
	return p.bodies[block.Parent()].steps[block.Index]
}

// Call returns what is known of instr, or nil if it is no call.
func (p *Plan) Call(instr ssa.Instruction) *Call { return p.calls[instr] }

func (p *Plan) addBody(fn *ssa.Function) {
	b := &body{
		fn: fn, steps: make([][]ssa.Instruction, len(fn.Blocks)),
		reads: make(map[trace.Path][]ssa.Value), cells: make(map[ssa.Value][]aliasedCell),
	}
	p.bodies[fn] = b
	p.order = append(p.order, b)
	for _, anon := range fn.AnonFuncs {
		c := p.closure(anon)
		if c.inline {
			p.addBody(anon)
		}
		for _, v := range c.captures {
			if c.loose && (v.Written || p.Layout(trace.Pointee(v.Cell)).HoldsResult()) {
				p.cells[v.Cell] = false
			}
		}
	}
}

func (p *Plan) findCalls(_ *body, instr ssa.Instruction) {
	if call, ok := instr.(ssa.CallInstruction); ok {
		p.calls[instr] = p.newCall(call)
	}
}

// findSteps keeps instr if it makes or uses something that is followed.
func (p *Plan) findSteps(b *body, instr ssa.Instruction) {
	p.findClobbers(b, instr)
	if p.assigns[instr] == nil && !p.isStep(instr) {
		return
	}
	if b.clobbered != nil {
		p.clobbers[instr], b.clobbered = b.clobbered, nil
	}
	if _, ok := instr.(*ssa.Defer); ok {
		if s := p.calls[instr]; len(p.Defers) < MaxDefers/2 || !p.isTimeless(s) {
			p.Defers = append(p.Defers, s)
		}
	}
	b.steps[instr.Block().Index] = append(b.steps[instr.Block().Index], instr)
	p.Size++
}

// isTimeless reports whether the call s can do nothing but discard a Result,
// so that a function with very many can run them where they stand.
func (p *Plan) isTimeless(s *Call) bool {
	return s.Targets != nil && s.Effects.Queue == 0 && len(s.Captures) == 0 && !slices.ContainsFunc(s.Operands, p.IsCore) &&
		!slices.ContainsFunc(s.Targets, func(t Target) bool { return len(t.Outcomes) == 0 })
}

func (p *Plan) isStep(instr ssa.Instruction) bool {
	switch instr := instr.(type) {
	case *ssa.If, *ssa.Jump, *ssa.Return, *ssa.Panic, *ssa.RunDefers, *ssa.Send:
		return true
	case *ssa.Phi:
		return false // it is set on the way into its block
	case *ssa.MakeClosure:
		if instr.Fn.(*ssa.Function).Parent() != nil {
			return p.Tracks(instr)
		}
	case *ssa.MakeInterface, *ssa.ChangeInterface:
		if v := instr.(ssa.Value); !p.Tracks(v) && isArgument(v) {
			return false // the call sees through it
		}
	case *ssa.UnOp, *ssa.Extract, *ssa.Field:
		return p.Tracks(instr.(ssa.Value))
	case *ssa.Store:
		if p.fillsOperand(instr) {
			return false
		}
		if p.SetsOuterFlag(instr) {
			return true
		}
	case ssa.CallInstruction:
		if p.calls[instr].acts() {
			return true
		}
	}
	v, _ := instr.(ssa.Value)
	return v != nil && p.Tracks(v) || slices.ContainsFunc(p.Operands(instr), p.Tracks)
}

// acts reports whether the call matters whatever its operands and results.
func (s *Call) acts() bool {
	switch s.Role {
	case model.Exit, model.Sleep, model.QueueGet:
		return true
	}
	return s.Role.CallsAPI() || s.Inline != nil || s.Effects.Queue != 0 || s.Effects.Triggers || len(s.Effects.Kinds(model.VerbCreate)) > 0 ||
		slices.ContainsFunc(s.Targets, func(t Target) bool { return t.HasResult() || len(t.Outcomes) == 0 })
}

// Operands returns the registers and cells that instr reads or writes.
func (p *Plan) Operands(instr ssa.Instruction) []ssa.Value {
	if cell := p.Reads(instr); cell != nil {
		return []ssa.Value{cell}
	}
	var values []ssa.Value
	if s := p.calls[instr]; s != nil {
		values = slices.Clone(s.Operands)
		if s.IsChoice() {
			values = append(values, s.Value)
		}
		for _, c := range s.Captures {
			values = append(values, c.Cell)
		}
	} else if stores := p.coreLiteral(instr); stores != nil {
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

// coreLiteral returns the stores that fill instr, if it is a literal slice of errors or Results.
func (p *Plan) coreLiteral(instr ssa.Instruction) []*ssa.Store {
	if slice, ok := instr.(*ssa.Slice); ok && p.IsCore(slice) {
		stores, _ := trace.Literal(slice)
		return stores
	}
	return nil
}

// fillsOperand reports whether store fills a slice whose user reads the elements directly.
func (p *Plan) fillsOperand(store *ssa.Store) bool {
	slice := trace.Fills(store)
	return slice != nil && (trace.IsVarargs(slice) || p.IsCore(slice))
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

// IsDeferred reports whether instr runs after the function's return statement.
func (p *Plan) IsDeferred(instr ssa.Instruction) bool {
	return slices.ContainsFunc(p.Defers, func(s *Call) bool {
		for fn := instr.Parent(); fn != p.Func; fn = fn.Parent() {
			if fn == s.Inline {
				return true
			}
		}
		return s.Instr == instr
	})
}

// MayRecover reports whether the function can return after a panic, which no path of the walk does.
func (p *Plan) MayRecover() bool {
	for instr, s := range p.calls {
		_, deferred := instr.(*ssa.Defer)
		if deferred && s.Inline == nil && s.Role == model.Unknown || trace.IsBuiltin(s.CallCommon, "recover") {
			return true
		}
	}
	return false
}

// Framework returns the one that gets the function's error, or nil if its signature does not tell.
func (p *Plan) Framework() *model.Framework {
	if p.Own.HasResult() && p.Own.In == domain.Bare {
		return model.ControllerRuntime
	}
	return p.Entries[trace.CalleeOf(p.Func)].Framework
}
