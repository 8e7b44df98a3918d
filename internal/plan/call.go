package plan

import (
	"go/constant"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/callgraph"
	"github.com/reconcilelint/reconcilelint/internal/domain"
	"github.com/reconcilelint/reconcilelint/internal/effect"
	"github.com/reconcilelint/reconcilelint/internal/model"
	"github.com/reconcilelint/reconcilelint/internal/summary"
	"github.com/reconcilelint/reconcilelint/internal/trace"
)

// A Call is all that is known of a call before any path reaches it.
type Call struct {
	Instr ssa.CallInstruction
	*ssa.CallCommon
	model.API
	Name string

	Inline  *ssa.Function // the closure to walk in its place
	Targets []Target      // or the callees, if they all have contracts

	Callees []trace.Callee // the functions whose Result it may return

	// Operands are the receiver and arguments, out of their interfaces and "..." slices.
	Operands []ssa.Value
	Captures []Capture // of the closures that may run during the call
	Effects  effect.Set
	// RunsAPICallback says that it is given, or may be, a function whose API error it may return.
	RunsAPICallback bool
	// IsStep says that no callee is in view, and that [model.IsStep] stands in for one.
	IsStep bool
}

// A Target is one function that a call may run.
type Target struct {
	Name  string
	Label string // of the function value that stands for it
	*domain.Shape
	*summary.Contract
}

// Register returns the register that gets the results, or nil for go and defer.
func (s *Call) Register() ssa.Value {
	if call := s.Instr.Value(); call != nil {
		return call
	}
	return nil
}

// IsOperation is model.IsOperation for the signature of s.
func (s *Call) IsOperation() bool { return model.IsOperation(s.Signature()) }

func (p *Plan) newCall(instr ssa.CallInstruction) *Call {
	call := instr.Common()
	s := &Call{Instr: instr, CallCommon: call, API: p.Effects.Known.API(call), Name: p.callName(call)}
	for _, arg := range trace.Args(call) {
		s.Operands = append(s.Operands, p.Spread(arg)...)
	}
	if _, builtin := call.Value.(*ssa.Builtin); builtin {
		return s
	}
	if s.Role == model.TestIs && len(s.Operands) == 2 && trace.Global(s.Operands[0]) != nil && trace.Global(s.Operands[1]) == nil {
		slices.Reverse(s.Operands) // errors.Is(errNotReady, err)
	}
	if host := p.Framework(); s.Role == model.MakeTerminal && host != nil && !host.Honours(s.Framework) {
		s.API = model.API{Role: model.Enclose}
	}
	if s.Role == model.Unknown {
		targets := p.Calls.Call(call)
		if call.IsInvoke() && p.Layout(call.Value.Type()).IsTagged() {
			// Its contract goes by the tag.
			targets = callgraph.Targets{Funcs: []trace.Callee{{Func: call.Method}}}
		}
		if callees := targets.All(); len(callees) == 1 && callees[0].Literal != nil && callees[0].Literal.Parent() != nil && p.closure(callees[0].Literal).inline {
			s.Inline = callees[0].Literal
			s.Captures = p.closure(s.Inline).captures
			return s
		}
		if !p.resolveGeneric(s) {
			p.resolve(s, targets)
		}
	}
	for _, arg := range s.Operands {
		if _, ok := arg.Type().Underlying().(*types.Signature); !ok {
			continue
		}
		for _, given := range p.Calls.Func(arg).Funcs {
			if given.Literal != nil && trace.IsLoopBody(given.Literal) {
				s.Inline = given.Literal
			}
			p.addCaptures(s, given)
			s.RunsAPICallback = s.RunsAPICallback || p.returnsAPIError(given)
		}
	}
	if s.Role != model.Log && s.Inline == nil {
		s.Effects = p.Effects.Call(instr)
	}
	return s
}

// maxTargets bounds the callees that one call forks into.
const maxTargets = 32

// resolve finds the contracts of the functions that s may run.
func (p *Plan) resolve(s *Call, targets callgraph.Targets) {
	for _, callee := range targets.Funcs {
		p.addCaptures(s, callee)
	}
	if targets.Open || len(targets.Funcs) > maxTargets {
		shape := p.Shape(s.Signature())
		// Without the outcomes, nothing says which verdict the error comes beside.
		if !slices.ContainsFunc(shape.Outputs, domain.Leaf.Decides) {
			s.IsStep = len(targets.Funcs) == 0 && isStep(s.CallCommon)
			s.RunsAPICallback = s.IsStep || slices.ContainsFunc(targets.Funcs, p.returnsAPIError)
		}
		if shape.HasResult() {
			s.Targets = []Target{{Name: s.Name, Shape: shape, Contract: p.dynamic(s.Value, shape, s.Name)}}
		}
		return
	}
	complete := true
	for _, callee := range targets.Funcs {
		t := Target{s.Name, FuncLabel(callee), p.Shape(callee.Signature()), p.Contract(callee)}
		if callee.Func != nil && targets.Local { // the reader sees no other by name
			t.Name = NameOf(callee, p.Pkg)
		}
		if t.HasResult() {
			s.Callees = append(s.Callees, callee)
		}
		if t.Contract == nil {
			complete = false
			continue
		}
		t.Contract = p.withCallbacks(s, t)
		s.Targets = append(s.Targets, t)
	}
	if !complete {
		s.Targets = nil
	}
}

func isStep(call *ssa.CallCommon) bool {
	return call.IsInvoke() && model.IsStep(call.Value.Type(), call.Method)
}

// FuncLabel tells the values of a function variable apart, so that two calls
// through it are not taken to run different functions.
func FuncLabel(callee trace.Callee) string {
	if callee.Func != nil {
		return callee.Func.FullName()
	}
	if callee.Literal != nil {
		return callee.Literal.String()
	}
	return ""
}

// IsChoice reports whether s calls a variable that holds one of several known functions.
func (s *Call) IsChoice() bool { return len(s.Targets) > 1 && !s.IsInvoke() }

func (p *Plan) addCaptures(s *Call, callee trace.Callee) {
	if callee.Literal != nil && callee.Literal.Parent() != nil && trace.Encloses(trace.Outermost(p.Func), callee.Literal) {
		s.Captures = append(s.Captures, p.closure(callee.Literal).captures...)
	}
}

func (p *Plan) returnsAPIError(callee trace.Callee) bool {
	return p.Contract(callee).APIFailure(p.Shape(callee.Signature())) != nil
}

// Spread returns the values that the argument v hands to its callee.
func (p *Plan) Spread(v ssa.Value) []ssa.Value {
	if p.Layout(v.Type()).IsCore() {
		return []ssa.Value{v}
	}
	if !trace.IsVarargs(v) {
		return []ssa.Value{p.unbox(v)}
	}
	var values []ssa.Value
	stores, _ := trace.Literal(v)
	for _, store := range stores {
		values = append(values, p.unbox(store.Val))
	}
	return values
}

// unbox looks through a conversion to an interface that is neither an error nor a carrier.
func (p *Plan) unbox(v ssa.Value) ssa.Value {
	if p.IsCore(v) {
		return v
	}
	switch conv := v.(type) {
	case *ssa.MakeInterface:
		return conv.X
	case *ssa.ChangeInterface:
		return conv.X
	}
	return v
}

// callName names the callee as the source does.
func (p *Plan) callName(call *ssa.CallCommon) string {
	if fn := trace.Named(call); fn != nil {
		return model.FuncName(fn, p.Pkg)
	}
	if v := trace.Global(call.Value); v != nil {
		return p.globalName(v)
	}
	if name := variableName(call.Value); name != "" {
		return name
	}
	return "a function value"
}

func (p *Plan) globalName(v *types.Var) string {
	if v.Pkg() == p.Pkg {
		return v.Name()
	}
	return v.Pkg().Name() + "." + v.Name()
}

// variableName names the variable or field that v is read from, or returns "".
func variableName(v ssa.Value) string {
	addr := trace.Cell(trace.Loaded(v))
	if variable, ok := addr.(*ssa.Alloc); ok {
		return trace.VariableName(variable)
	}
	if field := trace.Field(addr); field != nil {
		return field.Name()
	}
	return ""
}

// Result returns result i of s, or nil if it is never bound.
// Since every variable is a cell, even one that is never read makes a use.
func (s *Call) Result(i int) ssa.Value {
	call := s.Register()
	if call == nil {
		return nil
	}
	for _, use := range *call.Referrers() {
		if s.Signature().Results().Len() == 1 {
			return call
		}
		if extract, ok := use.(*ssa.Extract); ok && extract.Index == i && len(*extract.Referrers()) > 0 {
			return extract
		}
	}
	return nil
}

// NeverFails reports whether t has an error but no Result, and always returns nil for it.
func (t Target) NeverFails() bool {
	return !t.HasResult() && !slices.ContainsFunc(t.Outcomes, func(o summary.Outcome) bool { return o.Outputs[t.Err].May != domain.Zero })
}

// IsBuiltin reports whether s calls a built-in function.
func (s *Call) IsBuiltin() bool {
	_, ok := s.Value.(*ssa.Builtin)
	return ok
}

// CanSucceed tells an operation from a function that only makes or fetches an error.
func (s *Call) CanSucceed() bool {
	if s.Role.CallsAPI() || s.RunsAPICallback || s.IsOperation() || s.Signature().Results().Len() > 1 {
		return true
	}
	fn := trace.Named(s.CallCommon)
	return fn == nil || s.IsInvoke() && fn.Pkg() == s.Instr.Parent().Pkg.Pkg || !model.OnlyMakesError(fn)
}

// Wraps returns the operands that errors.Is can find in the error that s makes.
func (s *Call) Wraps() []ssa.Value {
	switch s.Role {
	case model.NewError:
		return nil
	case model.FormatError:
		format, ok := s.Operands[0].(*ssa.Const)
		if !ok {
			return s.Operands
		}
		var wrapped []ssa.Value
		for _, i := range model.WrappedOperands(constant.StringVal(format.Value)) {
			if 0 <= i && i+1 < len(s.Operands) {
				wrapped = append(wrapped, s.Operands[i+1])
			}
		}
		return wrapped
	}
	return s.Operands[:min(1, len(s.Operands))]
}
