package flow

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/domain"
	"github.com/reconcilelint/reconcilelint/internal/effect"
	"github.com/reconcilelint/reconcilelint/internal/model"
	"github.com/reconcilelint/reconcilelint/internal/summary"
	"github.com/reconcilelint/reconcilelint/internal/trace"
)

// A site is all that is known of a call before any path reaches it.
type site struct {
	instr ssa.CallInstruction
	*ssa.CallCommon
	model.API
	name string

	inline  *ssa.Function // the closure to walk in its place
	targets []target      // or the callees, if they all have contracts

	callees []trace.Callee // the functions whose Result it may return, until a path has reached it

	// operands are the receiver and arguments, out of their interfaces and "..." slices.
	operands []ssa.Value
	captures []capture // of the closures that may run during the call
	effects  effect.Set
	// relays says that it is given a function whose API error it may return.
	relays bool
}

// A target is one function that a call may run.
type target struct {
	name  string
	label string // of the function value that stands for it
	*domain.Shape
	*summary.Contract
}

// value returns the register that gets the results, or nil for go and defer.
func (s *site) value() ssa.Value {
	if call := s.instr.Value(); call != nil {
		return call
	}
	return nil
}

// isOperation reports whether s takes a context first and returns an error last.
func (s *site) isOperation() bool {
	params, results := s.Signature().Params(), s.Signature().Results()
	return params.Len() > 0 && model.IsContext(params.At(0).Type()) &&
		results.Len() > 0 && model.IsError(results.At(results.Len()-1).Type())
}

func (s *site) apiCall() APICall { return APICall{s.Pos(), s.name} }

func (w *walker) newSite(instr ssa.CallInstruction) *site {
	call := instr.Common()
	s := &site{instr: instr, CallCommon: call, API: w.Effects.Known.API(call), name: w.callName(call)}
	for _, arg := range trace.Args(call) {
		s.operands = append(s.operands, w.spread(arg)...)
	}
	if _, builtin := call.Value.(*ssa.Builtin); builtin {
		return s
	}
	if s.Role == model.Unknown {
		callees := trace.Callees(call)
		if len(callees) == 1 && callees[0].Literal != nil && callees[0].Literal.Parent() != nil && w.closure(callees[0].Literal).inline {
			s.inline = callees[0].Literal
			s.captures = w.closure(s.inline).captures
			return s
		}
		w.resolve(s, callees)
	}
	for _, arg := range s.operands {
		if _, ok := arg.Type().Underlying().(*types.Signature); !ok {
			continue
		}
		for _, given := range trace.Functions(arg) {
			if given.Literal != nil && trace.IsLoopBody(given.Literal) {
				s.inline = given.Literal
			}
			w.addCaptures(s, given)
			s.relays = s.relays || target{Shape: w.Shape(given.Signature()), Contract: w.Contract(given)}.returnsAPIError()
		}
	}
	if s.Role != model.Log && s.inline == nil {
		s.effects = w.Effects.Call(instr)
	}
	return s
}

// resolve finds the targets of s, which may run the given callees.
func (w *walker) resolve(s *site, callees []trace.Callee) {
	if len(callees) == 0 {
		if shape := w.Shape(s.Signature()); shape.HasResult() {
			s.targets = []target{{name: s.name, Shape: shape, Contract: w.dynamic(s.Value, shape, s.name)}}
		}
		return
	}
	complete := true
	for _, callee := range callees {
		w.addCaptures(s, callee)
		t := target{s.name, funcLabel(callee), w.Shape(callee.Signature()), w.Contract(callee)}
		if callee.Func != nil {
			t.name = nameOf(callee, w.Pkg)
		}
		if t.HasResult() {
			s.callees = append(s.callees, callee)
		}
		if t.Contract == nil {
			complete = false
			continue
		}
		t.Contract = w.withCallbacks(s, t)
		s.targets = append(s.targets, t)
	}
	if !complete {
		s.targets = nil
	}
}

// funcLabel tells the values of a function variable apart, so that two calls
// through it are not taken to run different functions.
func funcLabel(callee trace.Callee) string {
	if callee.Func != nil {
		return callee.Func.FullName()
	}
	return callee.Literal.Name()
}

// isChoice reports whether s calls a variable that holds one of several known functions.
func (s *site) isChoice() bool { return len(s.targets) > 1 && !s.IsInvoke() }

func (w *walker) addCaptures(s *site, callee trace.Callee) {
	if callee.Literal != nil && callee.Literal.Parent() != nil {
		s.captures = append(s.captures, w.closure(callee.Literal).captures...)
	}
}

func (t target) returnsAPIError() bool {
	return t.Contract != nil && t.Err >= 0 && slices.ContainsFunc(t.Outcomes, func(o summary.Outcome) bool {
		return o.Outputs[t.Err].Traits.Unclassified()
	})
}

// spread returns the values that the argument v hands to its callee.
func (w *walker) spread(v ssa.Value) []ssa.Value {
	if w.Layout(v.Type()).IsCore() {
		return []ssa.Value{v}
	}
	if !trace.IsVarargs(v) {
		return []ssa.Value{w.unbox(v)}
	}
	var values []ssa.Value
	stores, _ := trace.Literal(v)
	for _, store := range stores {
		values = append(values, w.unbox(store.Val))
	}
	return values
}

// unbox looks through a conversion to an interface that is not an error.
func (w *walker) unbox(v ssa.Value) ssa.Value {
	if w.Layout(v.Type()).IsError() {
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
func (w *walker) callName(call *ssa.CallCommon) string {
	if fn := trace.Named(call); fn != nil {
		return model.FuncName(fn, w.Pkg)
	}
	if v := trace.Global(call.Value); v != nil {
		return w.globalName(v)
	}
	if name := variableName(call.Value); name != "" {
		return name
	}
	return "a function value"
}

func (w *walker) globalName(v *types.Var) string {
	if v.Pkg() == w.Pkg {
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
